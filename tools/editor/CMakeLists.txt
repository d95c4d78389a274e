find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(diorama_editor STATIC ${sources})
diorama_configure(diorama_editor)
target_include_directories(diorama_editor PUBLIC include PRIVATE .)
diorama_use_platform(shell/recovery_folder.cpp)
target_link_libraries(diorama_editor PUBLIC diorama_app PRIVATE diorama_imgui nlohmann_json::nlohmann_json fmt::fmt)

diorama_library(diorama-editor STATIC editor)
target_sources(diorama-editor PRIVATE $<TARGET_OBJECTS:diorama_editor>)
if(BUILD_SHARED_LIBS)
    # The shared library keeps its own copy to itself.
    target_sources(diorama-editor PRIVATE $<TARGET_OBJECTS:diorama_platform>)
endif()
target_include_directories(diorama-editor INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(diorama-editor PUBLIC diorama PRIVATE diorama-imgui fmt::fmt)

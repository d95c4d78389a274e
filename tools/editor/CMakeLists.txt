find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(diorama_editor STATIC ${sources})
add_library(diorama::editor ALIAS diorama_editor)
diorama_configure(diorama_editor)
target_include_directories(diorama_editor PUBLIC include PRIVATE .)
target_link_libraries(diorama_editor PUBLIC diorama_app PRIVATE diorama_imgui nlohmann_json::nlohmann_json fmt::fmt)

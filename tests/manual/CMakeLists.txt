# The manual describes the whole product, and a sanitizer has nothing to find in it.
if(DIORAMA_SANITIZE OR NOT TARGET diorama_cli OR NOT TARGET diorama_editor)
    return()
endif()

diorama_tests(manual diorama::diorama)
target_include_directories(manual_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)
add_dependencies(manual_tests diorama_cli)
target_compile_definitions(manual_tests PRIVATE DIORAMA_PROGRAM="$<TARGET_FILE:diorama_cli>")

# Its own CMakeLists.txt is for an installed Diorama.
add_executable(fireflies ${PROJECT_SOURCE_DIR}/examples/first_game/main.cpp)
target_link_libraries(fireflies PRIVATE diorama::diorama)

add_executable(manual_extract extract/main.cpp markdown.cpp)
set_target_properties(fireflies manual_extract PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT programs.cpp fragments.cpp
    COMMAND manual_extract ${PROJECT_SOURCE_DIR} programs.cpp fragments.cpp
    DEPENDS manual_extract ${PROJECT_SOURCE_DIR}/README.md ${pages}
    COMMENT "Extracting the manual's samples"
    VERBATIM)

find_package(SDL2 REQUIRED CONFIG)
add_library(manual_samples OBJECT programs.cpp fragments.cpp)
target_link_libraries(manual_samples PRIVATE diorama::diorama diorama::imgui diorama::editor SDL2::SDL2
    GTest::gtest fmt::fmt)
target_compile_definitions(manual_samples PRIVATE DIORAMA_SOURCE_DIR="" DIORAMA_FAILURES_DIR="")

foreach(target fireflies manual_extract manual_samples)
    diorama_set_options(${target})
    target_compile_options(${target} PRIVATE -O0)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
endforeach()
# A sample makes what the reader goes on to use, hides the prelude's names, and has its main() in a namespace.
target_compile_options(manual_samples PRIVATE -Wno-unused -Wno-unused-parameter -Wno-shadow -Wno-return-type)

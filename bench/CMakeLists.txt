find_package(CLI11 REQUIRED)
pkg_check_modules(bench_peers REQUIRED IMPORTED_TARGET pixman-1 sdl2)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(diorama-bench ${sources})
diorama_configure(diorama-bench)
target_include_directories(diorama-bench PRIVATE .)
diorama_use_platform(match.cpp report.cpp)
target_link_libraries(diorama-bench PRIVATE diorama_render diorama_scene
    CLI11::CLI11 fmt::fmt PkgConfig::bench_peers)

# Debian has no package of it.
find_package(blend2d CONFIG QUIET)
if(blend2d_FOUND)
    set_property(SOURCE renderers/blend2d.cpp APPEND PROPERTY COMPILE_DEFINITIONS DIORAMA_BLEND2D)
    target_link_libraries(diorama-bench PRIVATE blend2d::blend2d)
endif()

# Each shader, as a string literal to include.
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/shaders shaders/*.glsl)
foreach(shader IN LISTS shaders)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${shader})
    file(READ shaders/${shader} text)
    file(CONFIGURE OUTPUT shaders/${shader}.inc CONTENT "R\"glsl(@text@)glsl\"" @ONLY)
endforeach()
target_include_directories(diorama-bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shaders)

find_package(CLI11 REQUIRED)
pkg_check_modules(bench_peers REQUIRED IMPORTED_TARGET pixman-1 sdl2)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(diorama-bench ${sources})
diorama_configure(diorama-bench)
target_include_directories(diorama-bench PRIVATE .)
target_link_libraries(diorama-bench PRIVATE diorama_render diorama_scene
    CLI11::CLI11 fmt::fmt PkgConfig::bench_peers)

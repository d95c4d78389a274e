find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT TARGET diorama_app)
    list(FILTER sources EXCLUDE REGEX "/view[^/]*\\.cpp$")
endif()
add_executable(diorama_cli ${sources})
diorama_configure(diorama_cli)
set_target_properties(diorama_cli PROPERTIES OUTPUT_NAME diorama)
diorama_use_platform(film.cpp main.cpp progress.cpp render.cpp)
# The modules, and never the shared library, so that it starts sooner.
target_link_libraries(diorama_cli PRIVATE diorama_io diorama_render $<TARGET_NAME_IF_EXISTS:diorama_app>
    CLI11::CLI11 nlohmann_json::nlohmann_json fmt::fmt)
target_link_options(diorama_cli PRIVATE LINKER:--as-needed)
# Reading the arguments takes no time, and optimising CLI11 takes a lot.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
if(TARGET diorama_editor)
    target_link_libraries(diorama_cli PRIVATE diorama_editor)
    set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS DIORAMA_HAS_EDITOR)
endif()

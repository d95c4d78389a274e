find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT TARGET diorama_app)
    list(FILTER sources EXCLUDE REGEX "/view[^/]*\\.cpp$")
endif()
add_executable(diorama_cli ${sources})
diorama_configure(diorama_cli)
set_target_properties(diorama_cli PROPERTIES OUTPUT_NAME diorama)
target_compile_definitions(diorama_cli PRIVATE DIORAMA_VERSION="${PROJECT_VERSION}")
target_link_libraries(diorama_cli PRIVATE diorama CLI11::CLI11 nlohmann_json::nlohmann_json fmt::fmt)
# Reading the arguments takes no time, and optimising CLI11 takes a lot.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)

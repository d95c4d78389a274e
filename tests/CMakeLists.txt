find_package(GTest REQUIRED)
include(GoogleTest)

if(DIORAMA_PRECOMPILE)
    diorama_precompile(precompiled_for_tests)
    target_compile_options(diorama_precompiled_for_tests PRIVATE -O0)
    target_link_libraries(diorama_precompiled_for_tests PRIVATE GTest::gtest)
endif()

# Builds the sources in this folder as the program <name>_tests, linked with the remaining arguments.
function(diorama_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    diorama_configure(${name}_tests precompiled_for_tests)
    # Tests spend their time in the library; optimising them only slows the build.
    target_compile_options(${name}_tests PRIVATE -O0)
    target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    target_compile_definitions(${name}_tests PRIVATE
        DIORAMA_SOURCE_DIR="${PROJECT_SOURCE_DIR}" DIORAMA_FAILURES_DIR="${PROJECT_BINARY_DIR}/failures")
    target_link_libraries(${name}_tests PRIVATE GTest::gtest_main fmt::fmt ${ARGN})
    set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

cmake_minimum_required(VERSION 3.25)

file(STRINGS include/diorama/core/version.hpp version REGEX "^#define DIORAMA_VERSION_")
list(TRANSFORM version REPLACE ".* " "")
list(JOIN version . version)
project(diorama VERSION ${version} DESCRIPTION "2D and 2.5D sprite rendering, on a GPU or without one"
    LANGUAGES C CXX)

option(DIORAMA_VULKAN "Build the Vulkan backend" ON)
option(DIORAMA_WINDOW "Build App and the viewer, on SDL2" ON)
option(DIORAMA_TOOLS "Build the diorama program" ${PROJECT_IS_TOP_LEVEL})
option(DIORAMA_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(DIORAMA_BENCH "Build diorama-bench" ${PROJECT_IS_TOP_LEVEL})
option(DIORAMA_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(DIORAMA_FUZZ "Build diorama-fuzz in place of the tests; see the fuzz preset" OFF)
option(DIORAMA_INSTALL "Make rules to install and package" ${PROJECT_IS_TOP_LEVEL})
option(DIORAMA_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})
include(CMakeDependentOption)
cmake_dependent_option(DIORAMA_IMGUI "Build the Dear ImGui backend" ${PROJECT_IS_TOP_LEVEL} DIORAMA_WINDOW OFF)
cmake_dependent_option(DIORAMA_EDITOR "Build the editor" ON "DIORAMA_WINDOW;DIORAMA_IMGUI" OFF)
# A compiler cache does better without.
cmake_dependent_option(DIORAMA_PRECOMPILE "Precompile the standard headers" ${PROJECT_IS_TOP_LEVEL}
    "NOT CMAKE_CXX_COMPILER_LAUNCHER" OFF)
set(DIORAMA_SANITIZE "" CACHE STRING "Value for -fsanitize, such as address,undefined")

# Without a build type, nothing is optimised.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT PROJECT_IS_TOP_LEVEL)
    # What the enclosing project may have chosen for its own code would change pixels here, or hide the API.
    set(CMAKE_UNITY_BUILD OFF)
    add_compile_options(-fno-fast-math -fvisibility=default)
    # A project that names no build type did not ask for a slow renderer.
    add_compile_options($<$<CONFIG:>:-O2>)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/targets.cmake)

set(DIORAMA_FIND_MODE REQUIRED)
set(DIORAMA_FIND_LINKED ON)
set(DIORAMA_FIND_IMGUI ${DIORAMA_IMGUI})
include(cmake/dependencies.cmake)

if(DIORAMA_PRECOMPILE)
    diorama_precompile(precompiled)
endif()

include(cmake/library.cmake)
foreach(module platform core image shader draw plan cpu vulkan render content scene io app imgui)
    add_subdirectory(src/${module})
endforeach()

if(DIORAMA_EDITOR)
    add_subdirectory(tools/editor)
endif()
if(DIORAMA_TOOLS)
    add_subdirectory(tools/cli)
endif()
if(DIORAMA_INSTALL)
    include(cmake/install.cmake)
endif()
if(DIORAMA_EXAMPLES)
    add_subdirectory(examples)
endif()
if(DIORAMA_BENCH)
    add_subdirectory(bench)
endif()
if(DIORAMA_FUZZ)
    add_subdirectory(tests/fuzz)
elseif(DIORAMA_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

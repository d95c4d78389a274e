# A source with options of its own does without the precompiled header, which is no cause for a warning. For Clang,
# another -O is an error, so such a source also says SKIP_PRECOMPILE_HEADERS.
set(CMAKE_CXX_COMPILE_OPTIONS_INVALID_PCH "")

# Makes the target diorama_<name>, which compiles cmake/<name>.hpp for others to share.
function(diorama_precompile name)
    set(source ${PROJECT_BINARY_DIR}/${name}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "")
    add_library(diorama_${name} OBJECT ${source})
    diorama_set_options(diorama_${name})
    target_precompile_headers(diorama_${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/${name}.hpp)
endfunction()

# With CMAKE_UNITY_BUILD, a folder is one unit, so that which names may clash does not shift as files are added.
function(diorama_unite_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# Sets a target up as all of the project's are. It uses the precompiled header given, or else the usual one.
function(diorama_configure target)
    diorama_unite_folders(${target})
    diorama_set_options(${target})
    list(APPEND ARGN precompiled)
    list(GET ARGN 0 header)
    if(DIORAMA_PRECOMPILE)
        target_precompile_headers(${target} REUSE_FROM diorama_${header})
        set_source_files_properties(${PROJECT_SOURCE_DIR}/cmake/sanitizer_rules.c
            PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endif()
endfunction()

# Gives a target the project's warnings and floating-point rules.
function(diorama_set_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    # The same objects make the static library and the shared one, and every target shares a precompiled header.
    target_compile_options(${target} PRIVATE -fPIC -fno-semantic-interposition)
    # Fusing a multiply with an add changes the last bit, and only on some processors.
    target_compile_options(${target} PRIVATE
        -ffp-contract=off -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
        $<$<BOOL:${DIORAMA_WERROR}>:-Werror>)
    # Clang reports a deprecated call inside libstdc++ 12's own std::stable_sort.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-deprecated-declarations>)
    if(DIORAMA_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${DIORAMA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC -fsanitize=${DIORAMA_SANITIZE})
        get_target_property(type ${target} TYPE)
        if(type STREQUAL EXECUTABLE)
            target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/sanitizer_rules.c)
            target_link_options(${target} PRIVATE
                LINKER:--export-dynamic-symbol=__lsan_default_suppressions
                LINKER:--export-dynamic-symbol=__tsan_default_suppressions)
        endif()
    endif()
endfunction()

# Lets some sources of a tool include "platform/platform.hpp", the one internal header that a tool may.
function(diorama_use_platform)
    set_property(SOURCE ${ARGN} APPEND PROPERTY INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/src)
endfunction()

# Makes a library for games to link, as diorama::<name>. It compiles nothing: its objects are the modules'.
function(diorama_library target type name)
    add_library(${target} ${type})
    add_library(diorama::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
    target_compile_features(${target} INTERFACE cxx_std_20)
    if(DIORAMA_SANITIZE)
        target_link_options(${target} PUBLIC -fsanitize=${DIORAMA_SANITIZE})
    endif()
endfunction()

# Builds the sources in this folder as the archive diorama_<name>, for tests and tools, and adds them to libdiorama.
#   USES  the modules it may include; .ci/check-modules reads the rule from here
#   LINKS the outside libraries it needs, from dependencies.cmake
#   SEPARATE leaves it out of libdiorama
function(diorama_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "SEPARATE" "" "USES;LINKS")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(diorama_${name} STATIC ${sources})
    diorama_configure(diorama_${name})
    target_include_directories(diorama_${name}
        PUBLIC ${PROJECT_SOURCE_DIR}/include
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    foreach(used IN LISTS module_USES)
        if(TARGET diorama_${used})
            target_link_libraries(diorama_${name} PUBLIC diorama_${used})
        endif()
    endforeach()
    target_link_libraries(diorama_${name} PRIVATE fmt::fmt ${module_LINKS})
    if(NOT module_SEPARATE)
        target_sources(diorama PRIVATE $<TARGET_OBJECTS:diorama_${name}>)
        target_link_libraries(diorama PRIVATE ${module_LINKS})
    endif()
endfunction()

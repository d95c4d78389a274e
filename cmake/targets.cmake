# A source with options of its own does without the precompiled header, which is no cause for a warning.
set(CMAKE_CXX_COMPILE_OPTIONS_INVALID_PCH "")

# Makes the target diorama_<name>, which compiles cmake/<name>.hpp for others to share.
function(diorama_precompile name)
    set(source ${PROJECT_BINARY_DIR}/${name}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "")
    add_library(diorama_${name} OBJECT ${source})
    diorama_set_options(diorama_${name})
    target_precompile_headers(diorama_${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/${name}.hpp)
endfunction()

# Sets a target up as all of the project's are. It uses the precompiled header given, or else the usual one.
function(diorama_configure target)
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

# Builds the sources in this folder as the library diorama_<name>.
#   USES  the modules it may include; .ci/check-modules reads the rule from here
#   LINKS the outside libraries it needs
#   SEPARATE leaves it out of diorama::diorama; a program asks for it as diorama::<name>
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
    if(module_SEPARATE)
        add_library(diorama::${name} ALIAS diorama_${name})
    else()
        target_link_libraries(diorama INTERFACE diorama_${name})
    endif()
endfunction()

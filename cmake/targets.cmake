# Gives a target the project's warnings and floating-point rules.
function(diorama_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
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
function(diorama_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "" "USES;LINKS")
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
    target_link_libraries(diorama INTERFACE diorama_${name})
endfunction()

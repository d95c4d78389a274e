if(NOT DIORAMA_VULKAN)
    return()
endif()

# Only the headers: the loader is opened at run time, so a program starts without one.
find_path(DIORAMA_VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)
find_program(DIORAMA_GLSLANG glslangValidator REQUIRED)

diorama_module(vulkan USES plan LINKS SPIRV-Tools-link)
target_include_directories(diorama_vulkan SYSTEM PRIVATE ${DIORAMA_VULKAN_HEADERS} ${CMAKE_CURRENT_BINARY_DIR})

# Each shader becomes a header that holds its SPIR-V, and all_shaders.h includes them. sprites.vert gives
# sprites_vert and, compiled again with RICH, rich_sprites_vert.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag)
file(GLOB shader_parts CONFIGURE_DEPENDS shaders/*.glsl)
set(includes "")
add_custom_target(diorama_vulkan_shaders)
add_dependencies(diorama_vulkan diorama_vulkan_shaders)
function(add_shader shader prefix)
    cmake_path(GET shader FILENAME name)
    string(MAKE_C_IDENTIFIER ${prefix}${name} variable)
    add_custom_command(OUTPUT ${variable}.h
        COMMAND ${DIORAMA_GLSLANG} --quiet --target-env vulkan1.1 ${ARGN} --vn ${variable} -o ${variable}.h ${shader}
        DEPENDS ${shader} ${shader_parts}
        VERBATIM)
    target_sources(diorama_vulkan_shaders PRIVATE ${variable}.h)
    set(includes "${includes}#include \"${variable}.h\"\n" PARENT_SCOPE)
endfunction()
foreach(shader IN LISTS shaders)
    add_shader(${shader} "")
    if(shader MATCHES "/direct.frag$")
        add_shader(${shader} lit_ -DLIT)
    elseif(NOT shader MATCHES "/splats.(vert|frag)$")
        # Only a user's program calls some of its functions.
        add_shader(${shader} rich_ -DRICH --keep-uncalled)
    endif()
endforeach()
file(CONFIGURE OUTPUT all_shaders.h CONTENT "${includes}")

if(NOT DIORAMA_VULKAN)
    return()
endif()

# Only the headers: the loader is opened at run time, so a program starts without one.
find_path(DIORAMA_VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)
find_program(DIORAMA_GLSLANG glslangValidator REQUIRED)

diorama_module(vulkan USES plan LINKS ${CMAKE_DL_LIBS})
target_include_directories(diorama_vulkan SYSTEM PRIVATE ${DIORAMA_VULKAN_HEADERS} ${CMAKE_CURRENT_BINARY_DIR})

# Each shader becomes a header that holds its SPIR-V: sprites.vert.h defines sprites_vert.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag)
file(GLOB shader_parts CONFIGURE_DEPENDS shaders/*.glsl)
foreach(shader IN LISTS shaders)
    cmake_path(GET shader FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} variable)
    add_custom_command(OUTPUT ${name}.h
        COMMAND ${DIORAMA_GLSLANG} --quiet --target-env vulkan1.1 --vn ${variable} -o ${name}.h ${shader}
        DEPENDS ${shader} ${shader_parts}
        VERBATIM)
    target_sources(diorama_vulkan PRIVATE ${name}.h)
endforeach()

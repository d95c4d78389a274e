diorama_module(shader USES core
    LINKS glslang::SPIRV glslang::glslang-default-resource-limits SPIRV-Tools-opt Threads::Threads)

# glslang is built without the type information that this check reads.
if(DIORAMA_SANITIZE MATCHES undefined)
    set_property(SOURCE front/compiler.cpp PROPERTY COMPILE_OPTIONS -fno-sanitize=vptr)
endif()

# Each .glsl file, as its path and a string literal.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
set(table "")
foreach(file IN LISTS files)
    file(READ ${file} text)
    string(APPEND table "{\"${file}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(CONFIGURE OUTPUT embedded_files.inc CONTENT "@table@" @ONLY)
target_include_directories(diorama_shader PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

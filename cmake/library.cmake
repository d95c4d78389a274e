# libdiorama, which is static or shared as BUILD_SHARED_LIBS says. Each module adds its objects.
diorama_library(diorama "" diorama)
target_include_directories(diorama INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
if(DIORAMA_WINDOW)
    target_compile_definitions(diorama INTERFACE DIORAMA_HAS_APP)
endif()
if(DIORAMA_VULKAN)
    target_compile_definitions(diorama INTERFACE DIORAMA_HAS_VULKAN)
endif()
target_link_libraries(diorama PRIVATE fmt::fmt)
if(NOT BUILD_SHARED_LIBS)
    return()
endif()

# It exports what is in the namespace diorama but not in diorama::internal: functions, however qualified;
# variables, local statics and their guards; type information and virtual tables. A linker lets any pattern to
# export overrule one to hide, so these spell out "not 8internal" in the mangled name.
set(exported "")
foreach(kind N NK NR NO NKR NKO ZN ZNK GVN GVZN GVZNK TIN TSN TVN)
    set(same "")
    foreach(letter 8 i n t e r n a l)
        string(APPEND exported "    _Z${kind}7diorama${same}[!${letter}]*;\n")
        string(APPEND same ${letter})
    endforeach()
endforeach()
set(script ${PROJECT_BINARY_DIR}/exports.map)
file(CONFIGURE OUTPUT ${script} CONTENT "{\n  global:\n@exported@  local: *;\n};\n" @ONLY)

# Programs compile the public structs' layouts in, so each minor version has a soname of its own.
set_target_properties(diorama PROPERTIES LINK_DEPENDS ${script}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_options(diorama PRIVATE LINKER:--version-script=${script} LINKER:--as-needed LINKER:-Bsymbolic-functions
    $<$<NOT:$<BOOL:${DIORAMA_SANITIZE}>>:LINKER:--no-undefined>)

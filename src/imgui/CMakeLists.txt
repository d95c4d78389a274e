if(NOT DIORAMA_IMGUI)
    return()
endif()

pkg_check_modules(IMGUI REQUIRED imgui)
pkg_check_modules(FREETYPE REQUIRED IMPORTED_TARGET freetype2)
find_file(DIORAMA_IMGUI_FONT DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu REQUIRED
    DOC "The TrueType font that is built into the Dear ImGui backend")

diorama_module(imgui SEPARATE USES app)
target_include_directories(diorama_imgui SYSTEM PUBLIC ${IMGUI_INCLUDE_DIRS})
# ImGui's stb comes from its archive, so that a program that opens no panel has no more libraries to load.
find_library(DIORAMA_STB_ARCHIVE libstb.a HINTS ${IMGUI_LIBRARY_DIRS} REQUIRED)
target_link_libraries(diorama_imgui PUBLIC ${pkgcfg_lib_IMGUI_imgui} ${DIORAMA_STB_ARCHIVE} PkgConfig::FREETYPE)

# The font, as a string literal.
set(literal ${CMAKE_CURRENT_BINARY_DIR}/font.inc)
if(NOT EXISTS ${literal} OR NOT DIORAMA_IMGUI_FONT STREQUAL DIORAMA_IMGUI_FONT_EMBEDDED)
    file(READ ${DIORAMA_IMGUI_FONT} bytes HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
    file(WRITE ${literal} "\"${bytes}\"\n")
    set(DIORAMA_IMGUI_FONT_EMBEDDED ${DIORAMA_IMGUI_FONT} CACHE INTERNAL "")
endif()
set_source_files_properties(font.cpp PROPERTIES
    INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR} COMPILE_OPTIONS -Wno-overlength-strings)

if(NOT DIORAMA_IMGUI)
    return()
endif()

find_file(DIORAMA_IMGUI_FONT DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu REQUIRED
    DOC "The TrueType font that is built into the Dear ImGui backend")

diorama_module(imgui SEPARATE USES app)
target_link_libraries(diorama_imgui PUBLIC diorama::dear_imgui)

# A game calls ImGui too, and both must reach one copy of it, so this library is never a shared one.
diorama_library(diorama-imgui STATIC imgui)
target_sources(diorama-imgui PRIVATE $<TARGET_OBJECTS:diorama_imgui>)
target_link_libraries(diorama-imgui PUBLIC diorama diorama::dear_imgui PRIVATE fmt::fmt)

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

# Finds the libraries that Diorama's are linked with. The build includes this, and so does an installed package.
#   DIORAMA_FIND_MODE    REQUIRED, QUIET or nothing
#   DIORAMA_FIND_LINKED  whether to find libdiorama's; a program that links the shared library needs none of them
#   DIORAMA_FIND_IMGUI   whether to find Dear ImGui, as diorama::dear_imgui, and what the editor needs
# It lists in DIORAMA_MISSING those that it does not find.
set(DIORAMA_MISSING "")

macro(diorama_find_package name)
    find_package(${name} ${ARGN} ${DIORAMA_FIND_MODE})
    if(NOT ${name}_FOUND)
        list(APPEND DIORAMA_MISSING ${name})
    endif()
endmacro()

macro(diorama_find_modules prefix)
    if(PkgConfig_FOUND)
        pkg_check_modules(${prefix} ${DIORAMA_FIND_MODE} IMPORTED_TARGET ${ARGN})
    endif()
    if(NOT ${prefix}_FOUND)
        list(APPEND DIORAMA_MISSING ${ARGN})
    endif()
endmacro()

if(DIORAMA_FIND_LINKED OR DIORAMA_FIND_IMGUI)
    diorama_find_package(PkgConfig)
    diorama_find_package(fmt)
endif()

if(DIORAMA_FIND_LINKED)
    # glslang's package needs Threads and SPIRV-Tools, and does not look for them.
    foreach(diorama_package Threads ZLIB PNG JPEG GIF hwy pugixml SPIRV-Tools-opt SPIRV-Tools-link glslang)
        diorama_find_package(${diorama_package})
    endforeach()
    diorama_find_modules(DIORAMA_WEBP libwebp)
    diorama_find_modules(DIORAMA_ZSTD libzstd)
    diorama_find_modules(DIORAMA_TEXT freetype2 harfbuzz icu-uc)
endif()

if(DIORAMA_FIND_IMGUI)
    diorama_find_modules(DIORAMA_DEAR_IMGUI imgui)
    diorama_find_modules(DIORAMA_FREETYPE freetype2)
    if(NOT DIORAMA_MISSING AND NOT TARGET diorama::dear_imgui)
        # ImGui's stb comes from its archive, so that a program that opens no panel has no more libraries to load.
        find_library(DIORAMA_STB_ARCHIVE NAMES libstb.a stb HINTS ${DIORAMA_DEAR_IMGUI_LIBRARY_DIRS})
        add_library(diorama::dear_imgui INTERFACE IMPORTED)
        target_include_directories(diorama::dear_imgui INTERFACE ${DIORAMA_DEAR_IMGUI_INCLUDE_DIRS})
        target_link_libraries(diorama::dear_imgui INTERFACE
            ${pkgcfg_lib_DIORAMA_DEAR_IMGUI_imgui} ${DIORAMA_STB_ARCHIVE} PkgConfig::DIORAMA_FREETYPE)
    endif()
endif()

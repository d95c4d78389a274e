find_package(hwy REQUIRED)
pkg_check_modules(TEXT REQUIRED IMPORTED_TARGET freetype2 harfbuzz icu-uc)

diorama_module(content USES core image draw LINKS hwy::hwy PkgConfig::TEXT)

# The built-in font, as a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS text/built_in_font.txt)
file(READ text/built_in_font.txt font)
file(CONFIGURE OUTPUT built_in_font.txt.inc CONTENT "R\"font(@font@)font\"\n" @ONLY)
set_property(SOURCE text/built_in_font.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

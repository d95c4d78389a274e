diorama_module(content USES core image draw LINKS hwy::hwy PkgConfig::DIORAMA_TEXT)
# Highway has it include itself again for every instruction set.
set_property(SOURCE particles/kernels.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

# The built-in font, as a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS text/built_in_font.txt)
file(READ text/built_in_font.txt font)
file(CONFIGURE OUTPUT built_in_font.txt.inc CONTENT "R\"font(@font@)font\"\n" @ONLY)
set_property(SOURCE text/built_in_font.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

if(NOT DIORAMA_WINDOW)
    return()
endif()

find_package(SDL2 2.26 REQUIRED CONFIG)

diorama_module(app USES render io LINKS SDL2::SDL2 Threads::Threads)
target_compile_definitions(diorama_app PUBLIC DIORAMA_HAS_APP)

# The font, as a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS debug_font.txt)
file(READ debug_font.txt font)
file(CONFIGURE OUTPUT debug_font.txt.inc CONTENT "R\"font(@font@)font\"\n" @ONLY)
target_include_directories(diorama_app PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(NOT DIORAMA_WINDOW)
    return()
endif()

find_package(SDL2 2.26 REQUIRED CONFIG)

diorama_module(app USES render io LINKS Threads::Threads)
# Only the headers: sdl.cpp opens the library when a window is first needed.
target_include_directories(diorama_app SYSTEM PRIVATE $<TARGET_PROPERTY:SDL2::SDL2,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(diorama_app PUBLIC DIORAMA_HAS_APP)

if(NOT DIORAMA_WINDOW)
    return()
endif()

find_package(SDL2 2.26 REQUIRED CONFIG)

diorama_module(app USES render io LINKS SDL2::SDL2 Threads::Threads)
target_compile_definitions(diorama_app PUBLIC DIORAMA_HAS_APP)

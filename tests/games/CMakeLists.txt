if(NOT TARGET examples_launch)
    return()
endif()

find_package(X11 REQUIRED)

diorama_tests(games examples_launch X11::X11)
target_sources(games_tests PRIVATE ../app/desktop.cpp ../app/process.cpp)

# A test includes a game's headers as "village/game.hpp", and runs its program as VILLAGE_PROGRAM.
foreach(program village runner orbit sdl_loop)
    if(TARGET ${program})
        string(TOUPPER ${program} name)
        add_dependencies(games_tests ${program})
        target_compile_definitions(games_tests PRIVATE ${name}_PROGRAM="$<TARGET_FILE:${program}>")
    endif()
    if(TARGET ${program}_game)
        target_link_libraries(games_tests PRIVATE ${program}_game)
    endif()
endforeach()

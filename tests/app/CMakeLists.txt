if(NOT TARGET diorama_app)
    return()
endif()

find_package(SDL2 REQUIRED CONFIG)
find_package(X11 REQUIRED)

diorama_tests(app diorama_app SDL2::SDL2 X11::X11)

# The programs that the tests drive from outside, where they are built.
foreach(program diorama_cli hello vulkan_loop)
    if(TARGET ${program})
        string(TOUPPER ${program} name)
        add_dependencies(app_tests ${program})
        target_compile_definitions(app_tests PRIVATE ${name}_PROGRAM="$<TARGET_FILE:${program}>")
    endif()
endforeach()

if(NOT TARGET diorama_app)
    return()
endif()

find_package(SDL2 REQUIRED CONFIG)

set(examples hello own_loop)
if(TARGET diorama_imgui)
    list(APPEND examples debug_panel)
endif()

foreach(example IN LISTS examples)
    add_executable(${example} ${example}.cpp)
    diorama_configure(${example})
    target_link_libraries(${example} PRIVATE diorama::diorama)
    set_target_properties(${example} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
target_link_libraries(own_loop PRIVATE SDL2::SDL2)
if(TARGET debug_panel)
    target_link_libraries(debug_panel PRIVATE diorama::imgui)
endif()

configure_file(hero.png hero.png COPYONLY)

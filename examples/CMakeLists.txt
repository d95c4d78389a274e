if(NOT TARGET diorama_app)
    return()
endif()

find_package(SDL2 REQUIRED CONFIG)

foreach(example hello own_loop)
    add_executable(${example} ${example}.cpp)
    diorama_configure(${example})
    target_link_libraries(${example} PRIVATE diorama::diorama)
    set_target_properties(${example} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
target_link_libraries(own_loop PRIVATE SDL2::SDL2)

configure_file(hero.png hero.png COPYONLY)

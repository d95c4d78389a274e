# A project of someone else's. It finds an installed Diorama, or else fetches the one that DIORAMA_GIT_URL names.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

# As many engines have it.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

if(DIORAMA_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(diorama GIT_REPOSITORY ${DIORAMA_GIT_URL} GIT_TAG ${DIORAMA_GIT_TAG})
    FetchContent_MakeAvailable(diorama)
else()
    find_package(diorama 1.0 REQUIRED COMPONENTS ${COMPONENTS})
endif()

add_executable(draw_map draw_map.cpp)
target_link_libraries(draw_map PRIVATE diorama::diorama)

# The manual's own programs.
function(add_example name)
    add_executable(${name} ${EXAMPLES}/${name}.cpp)
    target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()
add_example(hello diorama::diorama)
if(TARGET diorama::editor)
    add_example(debug_panel diorama::imgui)
    add_example(own_editor diorama::editor)
endif()

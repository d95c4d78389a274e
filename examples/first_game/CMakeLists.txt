cmake_minimum_required(VERSION 3.25)
project(fireflies CXX)

find_package(diorama REQUIRED)
add_executable(fireflies main.cpp)
target_link_libraries(fireflies PRIVATE diorama::diorama)

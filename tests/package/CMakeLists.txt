# Never built: it tells clang-tidy and editors how the file is compiled. ./run builds it, as another project.
add_library(package_game OBJECT EXCLUDE_FROM_ALL game/draw_map.cpp)
diorama_configure(package_game)
target_link_libraries(package_game PRIVATE diorama::diorama)

diorama_module(draw USES image shader)
# It has the same short name for a block's side as tile_grid.cpp.
set_property(SOURCE grid_data.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

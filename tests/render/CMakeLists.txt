diorama_tests(render diorama_render diorama_scene)

# These work out expected pictures pixel by pixel.
set_source_files_properties(model.cpp sketch.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

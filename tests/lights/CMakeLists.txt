diorama_tests(lights diorama_render diorama_io)
target_sources(lights_tests PRIVATE ../render/sketch.cpp)

# This works out expected pictures pixel by pixel.
set_source_files_properties(model.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

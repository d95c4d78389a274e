diorama_tests(effects diorama_render diorama_io)
target_sources(effects_tests PRIVATE ../render/sketch.cpp)

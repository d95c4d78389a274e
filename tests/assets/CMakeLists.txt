find_package(ZLIB REQUIRED)

diorama_tests(assets diorama_io diorama_render ZLIB::ZLIB)
target_sources(assets_tests PRIVATE ../render/sketch.cpp)

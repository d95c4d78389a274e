find_package(ZLIB REQUIRED)

diorama_tests(sheets diorama_io diorama_render ZLIB::ZLIB)
target_sources(sheets_tests PRIVATE ../render/sketch.cpp)

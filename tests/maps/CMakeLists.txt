find_package(ZLIB REQUIRED)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

diorama_tests(maps diorama_io diorama_render ZLIB::ZLIB PkgConfig::ZSTD)

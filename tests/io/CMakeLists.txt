find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

diorama_tests(io diorama_io diorama_render nlohmann_json::nlohmann_json ZLIB::ZLIB PkgConfig::ZSTD)

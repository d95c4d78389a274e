find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

diorama_module(io
    USES core image draw content scene
    LINKS nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB PkgConfig::ZSTD)

find_package(nlohmann_json REQUIRED)
pkg_check_modules(WEBP_DEMUX REQUIRED IMPORTED_TARGET libwebpdemux)

diorama_tests(io diorama_io diorama_render nlohmann_json::nlohmann_json PkgConfig::WEBP_DEMUX)

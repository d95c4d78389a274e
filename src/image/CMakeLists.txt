find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(GIF REQUIRED)
pkg_check_modules(WEBP REQUIRED IMPORTED_TARGET libwebp)

diorama_module(image USES core LINKS PNG::PNG JPEG::JPEG GIF::GIF PkgConfig::WEBP)

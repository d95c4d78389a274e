find_package(JPEG REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(WEBP REQUIRED IMPORTED_TARGET libwebp)

diorama_tests(image diorama_image JPEG::JPEG ZLIB::ZLIB PkgConfig::WEBP)

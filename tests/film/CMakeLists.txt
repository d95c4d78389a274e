find_package(GIF REQUIRED)
pkg_check_modules(WEBP_DEMUX REQUIRED IMPORTED_TARGET libwebpdemux)

if(TARGET diorama_cli)
    diorama_tests(film diorama_image GIF::GIF PkgConfig::WEBP_DEMUX)
    add_dependencies(film_tests diorama_cli)
    target_compile_definitions(film_tests PRIVATE DIORAMA_PROGRAM="$<TARGET_FILE:diorama_cli>")
endif()

# The Debian package. It has the shared library, so a program that uses it needs no other development package.
if(NOT BUILD_SHARED_LIBS)
    return()
endif()

install(FILES LICENSE TYPE DOC RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Diorama authors" CACHE STRING "The package's maintainer, as Name <address>")
set(CPACK_PACKAGE_DESCRIPTION
    "Diorama draws sprites, tile maps, text, particles, lights and shaders through\n"
    "Vulkan or on the processor. This package has the C++ library and its headers,\n"
    "the diorama program, the manual and the examples.")
list(JOIN CPACK_PACKAGE_DESCRIPTION "" CPACK_PACKAGE_DESCRIPTION)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# dpkg-shlibdeps cannot see what is opened at run time.
set(depends "")
set(recommends "")
if(DIORAMA_WINDOW)
    list(APPEND depends "libsdl2-2.0-0 (>= 2.26)")
endif()
if(DIORAMA_VULKAN)
    list(APPEND depends libvulkan1)
    list(APPEND recommends "mesa-vulkan-drivers | vulkan-icd")
endif()
if(DIORAMA_IMGUI)
    list(APPEND recommends libimgui-dev libfreetype-dev libfmt-dev pkg-config)
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN recommends ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)

include(CPack)

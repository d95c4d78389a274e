diorama_module(image USES core LINKS PNG::PNG JPEG::JPEG GIF::GIF PkgConfig::DIORAMA_WEBP)

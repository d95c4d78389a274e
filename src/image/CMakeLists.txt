diorama_module(image USES core)

diorama_module(shader USES core)

diorama_module(core)

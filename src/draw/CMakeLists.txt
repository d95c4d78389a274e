diorama_module(draw USES image)

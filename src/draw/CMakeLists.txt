diorama_module(draw USES image shader)

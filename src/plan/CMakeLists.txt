diorama_module(plan USES draw)

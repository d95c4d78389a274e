diorama_tests(draw diorama_draw)

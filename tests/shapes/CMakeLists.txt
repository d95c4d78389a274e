diorama_tests(shapes diorama_io diorama_render)

diorama_tests(text diorama_io diorama_render)

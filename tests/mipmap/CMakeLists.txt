diorama_tests(mipmap diorama_io diorama_render)

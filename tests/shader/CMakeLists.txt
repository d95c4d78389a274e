diorama_tests(shader diorama_shader Threads::Threads)

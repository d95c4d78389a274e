diorama_tests(core diorama_core diorama_image)

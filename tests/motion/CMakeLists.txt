find_package(hwy REQUIRED)

diorama_tests(motion diorama_io diorama_render hwy::hwy)

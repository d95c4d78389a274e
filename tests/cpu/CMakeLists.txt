diorama_tests(cpu diorama_cpu)

diorama_tests(plan diorama_plan)

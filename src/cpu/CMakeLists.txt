find_package(hwy REQUIRED)
diorama_module(cpu USES plan LINKS hwy::hwy)

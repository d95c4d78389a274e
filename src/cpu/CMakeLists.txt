diorama_module(cpu USES plan LINKS hwy::hwy)

diorama_module(cpu USES plan LINKS hwy::hwy)
# Highway has each source include itself again for every instruction set.
set_target_properties(diorama_cpu PROPERTIES UNITY_BUILD OFF)

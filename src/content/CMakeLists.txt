find_package(hwy REQUIRED)
diorama_module(content USES core image draw LINKS hwy::hwy)

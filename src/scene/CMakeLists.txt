diorama_module(scene USES core image draw content)

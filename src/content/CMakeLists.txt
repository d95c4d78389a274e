diorama_module(content USES core image draw)

diorama_module(core LINKS Threads::Threads)

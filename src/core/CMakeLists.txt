diorama_module(core USES platform LINKS Threads::Threads)

diorama_module(platform LINKS ${CMAKE_DL_LIBS})

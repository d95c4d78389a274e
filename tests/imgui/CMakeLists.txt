if(TARGET diorama_imgui)
    diorama_tests(imgui diorama_imgui)
endif()

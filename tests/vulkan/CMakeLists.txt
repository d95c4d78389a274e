if(TARGET diorama_vulkan)
    diorama_tests(vulkan diorama_render)
    target_include_directories(vulkan_tests SYSTEM PRIVATE ${DIORAMA_VULKAN_HEADERS})
endif()

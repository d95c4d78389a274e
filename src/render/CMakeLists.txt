diorama_module(render USES cpu vulkan)
if(TARGET diorama_vulkan)
    target_compile_definitions(diorama_render PUBLIC DIORAMA_HAS_VULKAN)
endif()

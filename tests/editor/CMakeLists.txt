if(TARGET diorama_editor)
    diorama_tests(editor diorama_editor diorama_imgui)
    target_include_directories(editor_tests PRIVATE ${PROJECT_SOURCE_DIR}/tools/editor)
endif()

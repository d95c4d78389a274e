if(NOT TARGET diorama_editor)
    return()
endif()

find_package(X11 REQUIRED)

diorama_tests(editor_window diorama_editor diorama_imgui X11::X11)
target_sources(editor_window_tests PRIVATE ../app/desktop.cpp ../app/process.cpp)
target_include_directories(editor_window_tests PRIVATE ${PROJECT_SOURCE_DIR}/tools/editor)
# It searches whole screens for words.
set_source_files_properties(looking.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

# The programs that the tests drive from outside, where they are built.
foreach(program diorama_cli own_editor)
    if(TARGET ${program})
        string(TOUPPER ${program} name)
        add_dependencies(editor_window_tests ${program})
        target_compile_definitions(editor_window_tests PRIVATE ${name}_PROGRAM="$<TARGET_FILE:${program}>")
    endif()
endforeach()

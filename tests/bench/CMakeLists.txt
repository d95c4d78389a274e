if(NOT TARGET diorama-bench)
    return()
endif()

# A time means nothing unless the peer drew the same picture. These workloads leave no room for rounding.
foreach(workload aligned parallax ysort million)
    add_test(NAME bench.PixmanDrawsTheSamePicture/${workload}
        COMMAND diorama-bench --json --filter ${workload} --renderer cpu,pixman --threads 1 --frames 1)
    set_tests_properties(bench.PixmanDrawsTheSamePicture/${workload} PROPERTIES PASS_REGULAR_EXPRESSION
        "\"workload\": \"${workload}\", \"renderer\": \"pixman\"[^}]*\"max_difference\": 0,")
endforeach()

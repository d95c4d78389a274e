find_package(nlohmann_json REQUIRED)

diorama_tests(io diorama_io diorama_render nlohmann_json::nlohmann_json)

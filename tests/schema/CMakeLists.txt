find_package(nlohmann_json REQUIRED)

diorama_tests(schema diorama_io nlohmann_json::nlohmann_json)

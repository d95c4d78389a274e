find_package(nlohmann_json REQUIRED)

diorama_module(io
    USES core image draw content scene
    LINKS pugixml::pugixml ZLIB::ZLIB PkgConfig::DIORAMA_ZSTD)
# It is only headers, so no program needs it.
target_link_libraries(diorama_io PRIVATE nlohmann_json::nlohmann_json)
# It names every FieldType unqualified.
set_property(SOURCE scene_schema/sections.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

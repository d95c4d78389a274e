#include "cli/program.hpp"

namespace diorama::test {
namespace {

class Compile : public Program {
protected:
    Compile() {
        folder.write("parts/tone.glsl", "uniform vec3 tone = vec3(0.2, 0.4, 0.6); uniform float alpha;");
        folder.write("flat.glsl",
                     "#pragma straight\n#include \"parts/tone.glsl\"\n"
                     "vec4 effect(vec4 c, Image t, vec2 uv, vec2 p) { return vec4(tone, alpha); }");
    }
};

TEST_F(Compile, WritesAFileThatDrawsWithoutItsSources) {
    EXPECT_EQ(output_of("compile flat.glsl"), "");
    EXPECT_EQ(output_of("compile flat.glsl -o flat.spv"), "");
    std::filesystem::remove(folder / "flat.glsl");
    std::filesystem::remove_all(folder / "parts");
    folder.write("scene.json",
                 R"({"diorama": 1, "post": [{"shader": "flat.spv", "uniforms": {"alpha": 0.6}}]})");
    EXPECT_TRUE(
        same_picture(render("scene.json --size 2x2"), Image({2, 2}, {51, 102, 153, 153}), {.levels = 1}));
}

TEST_F(Compile, NamesTheLineAtFaultAndLeavesTheOldOutput) {
    folder.write("flat.spv", "old");
    folder.write("parts/tone.glsl", "\nuniform vec3 tone = nope;");
    EXPECT_TRUE(refuses("compile flat.glsl -o flat.spv", 1, {"parts/tone.glsl: line 2: 'nope'"}));
    EXPECT_EQ(read_file(folder / "flat.spv"), "old");
    EXPECT_TRUE(refuses("compile gone.glsl", 1, {"gone.glsl"}));
    EXPECT_TRUE(refuses("compile flat.glsl -o flat.glsl", 2, {".spv"}));
}

} // namespace
} // namespace diorama::test

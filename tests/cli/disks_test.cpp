#include "cli/program.hpp"
#include "support/disks.hpp"
#include "support/numbered.hpp"

namespace diorama::test {
namespace {

/// A call, and the file whose name its error must give.
struct Writer {
    const char* name;
    const char* arguments;
    const char* file;
};

void PrintTo(const Writer& writer, std::ostream* out) {
    *out << writer.name;
}

/// Enough for an error, and for none of the outputs.
constexpr rlim_t little = 200;

class Disks : public Program {
protected:
    Disks() {
        folder.write("a.png", numbered({40, 40}));
        folder.write("b.png", numbered({41, 40}).crop({1, 0, 40, 40}));
        folder.write("scene.json", R"({"diorama": 1, "view": {"size": [40, 40]}, "entities": [
            {"sprite": {"texture": "a.png"}, "transform": {"position": [20, 20]},
             "tweens": [{"property": "transform.rotation", "keys": [[0, 10], [1, 80]]}]}]})");
        folder.write("same.glsl", "vec4 effect(vec4 color, Image tex, vec2 uv, vec2 at) { return color; }");
        std::filesystem::create_directory(folder / "out");
    }

    void expect_refused(std::string_view arguments, std::string_view file, std::string_view cause) {
        const Contents before = contents_of(folder.path());
        EXPECT_TRUE(refuses(arguments, 1, {file, "cannot write", cause}));
        EXPECT_TRUE(contents_of(folder.path()) == before) << "the folder has changed";
    }
};

class Writers : public Disks, public ::testing::WithParamInterface<Writer> {};

INSTANTIATE_TEST_SUITE_P(
    , Writers,
    ::testing::Values(Writer{"png", "render scene.json -o out/x.png", "x.png"},
                      Writer{"gif", "render scene.json --duration 0.1 -o out/x.gif", "x.gif"},
                      Writer{"webp", "render scene.json --duration 0.1 -o out/x.webp", "x.webp"},
                      Writer{"pattern", "render scene.json --duration 0.1 -o out/x%d.png", "x0.png"},
                      Writer{"pack", "pack a.png b.png -o out/x.json", "x.json"},
                      Writer{"compile", "compile same.glsl -o out/x.spv", "x.spv"},
                      Writer{"diff", "diff a.png a.png -o out/x.png", "x.png"}),
    ::testing::PrintToStringParamName());

TEST_P(Writers, LeaveAllAsItWasOnAFullDiskOrInAReadOnlyFolder) {
    const Writer& writer = GetParam();
    for (const bool replacing : {false, true}) {
        SCOPED_TRACE(replacing);
        if (replacing) {
            folder.write(std::filesystem::path("out") / writer.file, "old");
        }
        with_room_for(little, [&] { expect_refused(writer.arguments, writer.file, no_room); });
        with_read_only(folder / "out", [&] { expect_refused(writer.arguments, "out/x", no_permission); });
    }
}

TEST_P(Writers, ReplaceAFileOnlyIfItIsNotReadOnly) {
    const Writer& writer = GetParam();
    const std::filesystem::path old = folder.write(std::filesystem::path("out") / writer.file, "old");
    with_read_only(old, [&] { expect_refused(writer.arguments, writer.file, no_permission); });
    EXPECT_EQ(run(writer.arguments).status, 0);
    EXPECT_GT(read_file(old).size(), little);
}

TEST_F(Disks, WithRoomForAnAtlassImageButNotItsRegionsKeepBothOldFiles) {
    folder.write("dot.png", Image({1, 1}, {255, 0, 0, 255}));
    EXPECT_EQ(output_of("pack dot.png -o sample.json"), "");
    ASSERT_LT(read_file(folder / "sample.png").size(), little);
    folder.write("out/x.png", "old");
    folder.write("out/x.json", "old");
    with_room_for(little, [&] { expect_refused("pack dot.png -o out/x.json", "x.json", no_room); });
}

TEST_F(Disks, ThatAreFullUnderStandardOutputAreAnError) {
    folder.write("long.json", R"({"diorama": 1, "entities": [{"sprite": {}, "name": ")" +
                                  std::string(10'000, 'n') + R"("}]})");
    for (const std::string arguments :
         {"render scene.json --duration 0.1 -o -", "render scene.json --size 2x2 --duration 0.1 -o -",
          "render scene.json --stats", "info scene.json", "pick long.json --at 1,1", "diff a.png a.png",
          "--help", "--version"}) {
        expect_refused(arguments + " >/dev/full", "standard output", "No space left");
    }
}

} // namespace
} // namespace diorama::test

#include "program.hpp"
#include "sheets/aseprite_bytes.hpp"
#include "support/primaries.hpp"

namespace diorama::test {
namespace {

using SheetCommands = Program;

TEST_F(SheetCommands, RenderPlaysAnAsepriteFileAndChoosesItsFramesAndLayers) {
    const auto dot = [](int layer, Pixel pixel) { return ase::cel({layer}, Image({1, 1}, pixel)); };
    folder.write("a.ase", ase::file({}, {{{ase::layer({"Low"}), ase::layer({"High"}),
                                           ase::tag("back", 0, 1, 1), dot(0, blue), dot(1, red)},
                                          50},
                                         {{dot(0, green)}, 200}}));
    EXPECT_EQ(output_of("info a.ase --json"),
              R"({"kind": "aseprite", "size": [1, 1], "layers": ["Low", "High"], )"
              R"("frames": ["0", "1"], "clips": ["back"]})"
              "\n");
    for (const auto& [flags, pixel] : {std::pair("", red),
                                       {"--frame 1", green},
                                       {"--time 0.05", green},
                                       {"--time 0.25", red},
                                       {"--frame back --time 0.1", green},
                                       {"--hide-layer high", blue},
                                       {"--only-layer LOW", blue}}) {
        EXPECT_EQ(render(std::string("a.ase ") + flags), Image({1, 1}, pixel)) << flags;
    }
    EXPECT_EQ(output_of("render a.ase --duration 0.1 --fps 20 -o -"),
              ase::numbers(1, {255, 0, 0, 255, 0, 255, 0, 255}));
    EXPECT_TRUE(refuses("render a.ase --frame 2 -o out.png", 1, {"a.ase", "2 frames"}));
    EXPECT_TRUE(refuses("render a.ase --hide-layer Hat -o out.png", 1, {"a.ase", "Hat", "High"}));
}

TEST_F(SheetCommands, PackNamesRegionsByFileAndGivesTheSameBytesAgain) {
    Image dot({4, 3});
    dot(2, 1) = red;
    folder.write("art/dot.png", dot);
    folder.write("art/ui/bar.PNG", Image({4, 4}, blue));
    EXPECT_EQ(output_of("pack art -o art/all.json --max-size 4"), "");
    const auto written = [&] {
        return read_file(folder / "art/all.json") + read_file(folder / "art/all-1.png");
    };
    const std::string first = written();
    EXPECT_EQ(output_of("pack art -o art/all.json --max-size 4"), "");
    EXPECT_EQ(written(), first);
    EXPECT_EQ(render("art/all.json --frame dot.png"), dot);
    EXPECT_EQ(render("art/all.json --frame ui/bar.PNG"), Image({4, 4}, blue));
    EXPECT_TRUE(refuses("render art/all.json -o art/all-1.png", 2, {"all-1.png"}));
    EXPECT_TRUE(refuses("pack art/dot.png -o art/dot.json", 2, {"dot.png"}));
    EXPECT_TRUE(refuses("pack art/dot.png gone.png -o out.json", 1, {"gone.png"}));
    EXPECT_TRUE(refuses("pack art/dot.png -o out.png", 2, {".json"}));
}

} // namespace
} // namespace diorama::test

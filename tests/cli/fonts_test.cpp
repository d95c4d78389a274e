#include "program.hpp"
#include "text/fonts.hpp"

namespace diorama::test {
namespace {

class FontCommands : public Program {
protected:
    FontCommands() {
        folder.write("page.png", blocks({4, 4}, {{{0, 0, 2, 3}, red}}));
        folder.write("font.fnt", "common lineHeight=5 base=4\npage id=0 file=\"page.png\"\n"
                                 "char id=233 x=0 y=0 width=2 height=3 xoffset=-1 yoffset=1 xadvance=4\n"
                                 "char id=32 x=0 y=0 width=0 height=0 xadvance=4\n"
                                 "kerning first=233 second=233 amount=-1\n");
    }
};

TEST_F(FontCommands, RenderWritesTheTextWithAllOfItsInk) {
    EXPECT_TRUE(same_picture(render("font.fnt --text éé"),
                             blocks({8, 5}, {{{0, 1, 2, 3}, red}, {{3, 1, 2, 3}, red}})));
    EXPECT_TRUE(same_picture(render("font.fnt --scale 3"), blocks({15, 15}, {{{0, 3, 6, 9}, red}})));
    folder.write("boxes.TTF", box_font());
    EXPECT_TRUE(same_picture(render("boxes.TTF --text A --scale 2"), blocks({20, 32}, {{{2, 4, 16, 20}}})));
}

TEST_F(FontCommands, InfoCountsGlyphsAndKernings) {
    EXPECT_EQ(output_of("info font.fnt --json"),
              R"({"kind": "font", "size": [5, 5], "glyphs": 2, "kernings": 1})"
              "\n");
}

TEST_F(FontCommands, RefuseWhatCannotBeWritten) {
    EXPECT_TRUE(refuses("render font.fnt --text 'a\xff' -o out.png", 1, {"UTF-8"}));
    EXPECT_TRUE(refuses("render page.png --text a -o out.png", 1, {"page.png", "--text"}));
    EXPECT_NE(run("render font.fnt -o page.png").status, 0);
    EXPECT_EQ(load_image(folder / "page.png").size(), (Size{4, 4}));
}

TEST_F(FontCommands, OnlyLayerLeavesOutTextOnOtherLayers) {
    folder.write("scene.json", R"({"diorama": 1, "view": {"size": [8, 5]}, "entities": [
        {"text": {"text": "é", "font": "font.fnt"}},
        {"text": {"text": " é", "font": "font.fnt", "layer": "overlay"}}]})");
    EXPECT_TRUE(
        same_picture(render("scene.json --only-layer overlay"), blocks({8, 5}, {{{3, 1, 2, 3}, red}})));
}

} // namespace
} // namespace diorama::test

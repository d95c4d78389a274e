#include "tiled_fixture.hpp"

namespace diorama::test {
namespace {

class TiledPicture : public Tiled, public ::testing::WithParamInterface<Painter> {
    [[nodiscard]] Painter painter() const override { return GetParam(); }
};
DIORAMA_ON_EVERY_BACKEND(TiledPicture);

std::string sheet(Size tile, std::string_view attributes = {}, std::string_view body = {}) {
    return fmt::format(
        "<tileset firstgid='1' tilewidth='{}' tileheight='{}' {}><image source='sheet.png'/>{}</tileset>",
        tile.width, tile.height, attributes, body);
}

/// What a 4 x 4 cell shows of the sheet's first 2 x 3 tile: Tiled swaps x with y first, then flips.
Image flipped_tile(bool across, bool down, bool diagonal) {
    const Size size = diagonal ? Size{3, 2} : Size{2, 3};
    Image cell({4, 4});
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const int u = across ? size.width - 1 - x : x;
            const int v = down ? size.height - 1 - y : y;
            cell(x, 4 - size.height + y) = diagonal ? number_at(v, u) : number_at(u, v);
        }
    }
    return cell;
}

TEST_P(TiledPicture, DrawsAllEightFlipsOfATileThatIsNotSquare) {
    for (std::uint32_t flags = 0; flags < 8; ++flags) {
        const std::string map = tmx({1, 1}, {4, 4}, sheet({2, 3}) + csv(std::to_string(flags << 29 | 1)));
        const Image expected = flipped_tile((flags & 4) != 0, (flags & 2) != 0, (flags & 1) != 0);
        EXPECT_TRUE(same_picture(picture(map), expected)) << flags;
        EXPECT_TRUE(same_picture(picture(map, true), expected)) << flags << " with y up";
    }
}

TEST_P(TiledPicture, IgnoresTheHexagonalFlagAndFlagsOnEmptyCells) {
    const Image image = picture(row(2, csv("268435458,2147483648")));
    EXPECT_EQ(image(0, 0), pixel_tile(2));
    EXPECT_EQ(image(1, 0), Pixel());
}

TEST_P(TiledPicture, CutsASheetByMarginAndSpacingWithNoMarginAtTheFarEdge) {
    const std::string tiles = sheet({2, 2}, "margin='3' spacing='1'");
    EXPECT_TRUE(
        same_picture(picture(tmx({1, 1}, {2, 2}, tiles + csv("4"))), numbered({8, 8}).crop({6, 6, 2, 2})));
    EXPECT_TRUE(fails_with(loading(tmx({1, 1}, {2, 2}, tiles + csv("5"))), {"tile 5"}));
}

TEST_P(TiledPicture, TrustsTheImageOverTheDeclaredSizeAndWarns) {
    const std::string tiles = "<tileset firstgid='1' tilewidth='1' tileheight='1' columns='4' tilecount='4'>"
                              "<image source='sheet.png' width='4' height='1'/></tileset>";
    EXPECT_EQ(picture(tmx({1, 1}, {1, 1}, tiles + csv("10")))(0, 0), number_at(1, 1));
    EXPECT_NE(warnings.find("8 pixels wide, not 4"), std::string::npos) << warnings;
}

TEST_P(TiledPicture, StandsOversizeTilesOnTheBottomLeftAndMovesThemByTheirOffset) {
    const std::string tiles = sheet({4, 4}, "", "<tileoffset x='1' y='-1'/>");
    const Image image = picture(tmx({3, 3}, {2, 2}, tiles + csv("0,0,0, 0,0,0, 1,0,0")));
    EXPECT_TRUE(same_picture(image.crop({1, 1, 4, 4}), numbered({4, 4})));
    EXPECT_EQ(compare(image, Image({6, 6})).pixels, 16);
}

TEST_P(TiledPicture, OverlapsTilesInTheRenderOrder) {
    // All four tiles of 2 x 2 cover the top-right cell, each with another of its texels.
    const auto top = [&](std::string_view order) {
        const std::string body = sheet({2, 2}) + csv("1,1,1,1");
        return picture(tmx({2, 2}, {1, 1}, body, fmt::format("renderorder='{}'", order)))(1, 0);
    };
    EXPECT_EQ(top("right-down"), number_at(0, 0));
    EXPECT_EQ(top("left-down"), number_at(1, 0));
    EXPECT_EQ(top("right-up"), number_at(0, 1));
    EXPECT_EQ(top("LEFT-UP"), number_at(1, 1));
}

TEST_P(TiledPicture, ClearsAColourKeyOnlyForTheTilesetThatHasIt) {
    const std::string keyed = "<tileset firstgid='101' tilewidth='1' tileheight='1'>"
                              "<image source='sheet.png' trans='0A0aC8'/></tileset>";
    const Image image = picture(row(3, keyed + csv("101,102,1")));
    EXPECT_EQ(image(0, 0), Pixel());
    EXPECT_EQ(image(1, 0), pixel_tile(2));
    EXPECT_EQ(image(2, 0), pixel_tile(1));
}

TEST_P(TiledPicture, ReadsCollectionsOfImagesWithGapsAndParts) {
    folder.write("small.png", Image({2, 2}, {1, 2, 3, 255}));
    const std::string tiles = R"(<tileset firstgid="1"><tile id="3"><image source="small.png"/></tile>
        <tile id="90" x="5" y="1" width="2" height="2"><image source="sheet.png"/></tile></tileset>)";
    const Image image = picture(tmx({2, 1}, {2, 2}, tiles + csv("4,91")));
    EXPECT_EQ(image(1, 1), (Pixel{1, 2, 3, 255}));
    EXPECT_TRUE(same_picture(image.crop({2, 0, 2, 2}), numbered({8, 8}).crop({5, 1, 2, 2})));
}

TEST_P(TiledPicture, ScalesTilesToTheGridWhenAsked) {
    const auto covered = [&](std::string_view attributes) {
        return compare(picture(tmx({1, 1}, {4, 2}, sheet({1, 1}, attributes) + csv("1"))), Image({4, 2}))
            .pixels;
    };
    EXPECT_EQ(covered("tilerendersize='grid'"), 8);
    EXPECT_EQ(covered("tilerendersize='grid' fillmode='preserve-aspect-fit'"), 4);
}

TEST_P(TiledPicture, ShowsTheFirstFrameOfAnAnimatedTileAndWarns) {
    const std::string tiles =
        sheet({1, 1}, "name='sea'",
              "<tile id='0'><animation><frame tileid='5'/><frame tileid='0'/></animation></tile>");
    EXPECT_EQ(picture(tmx({1, 1}, {1, 1}, tiles + csv("1")))(0, 0), pixel_tile(6));
    EXPECT_NE(warnings.find("animated tiles of \"sea\""), std::string::npos) << warnings;
}

TEST_P(TiledPicture, ReadsTheSettingsOfLayersAndGroups) {
    const TileMap map =
        load(row(1, "<group name='G' visible='0' offsetx='-1.5' parallaxy='0.25'>" +
                        csv("1", "name='L' opacity='0.5' tintcolor='#80ff0000' offsety='2'") + "</group>"));
    EXPECT_FALSE(map.layer("G").visible);
    EXPECT_EQ(map.layer("G").offset, Vec2(-1.5, 0));
    EXPECT_EQ(map.layer("G").parallax, Vec2(1, 0.25));
    EXPECT_EQ(map.layer("L").parent, 0U);
    EXPECT_EQ(map.layer("L").opacity, 0.5);
    EXPECT_EQ(map.layer("L").tint, Color::rgba(0xff000080));
    EXPECT_EQ(map.canvas(), Rect(-2, 0, 3, 3));
}

TEST_P(TiledPicture, PlacesALayerThatHasItsOwnSizeAndCorner) {
    const Image image = picture(row(3, csv("1,2,3,4", "x='-1' width='2' height='2'")));
    EXPECT_EQ(image(0, 0), pixel_tile(2));
    EXPECT_EQ(image(1, 0), Pixel());
}

TEST_P(TiledPicture, WarnsOfWhatItDoesNotDrawUnlessThatIsEmptyOrHidden) {
    load(row(1, "<objectgroup name='Empty'/><objectgroup name='Off' visible='0'><object/></objectgroup>"));
    EXPECT_EQ(warnings, "");
    load(row(1, "<objectgroup name='Doors'><object/></objectgroup><imagelayer name='Sky'><image "
                "source='s.png'/></imagelayer>" +
                    csv("1", "name='Glow' mode='screen'")));
    for (const char* words :
         {"\"Doors\" has objects", "\"Sky\" has an image", "\"Glow\" has the blend mode"}) {
        EXPECT_NE(warnings.find(words), std::string::npos) << warnings;
    }
}

} // namespace
} // namespace diorama::test

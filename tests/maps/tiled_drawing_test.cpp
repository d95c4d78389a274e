#include "tiled_fixture.hpp"

namespace diorama::test {
namespace {

class TiledPicture : public TiledOnBackends {};
DIORAMA_ON_EVERY_BACKEND(TiledPicture);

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

TEST_P(TiledPicture, AnimatesCellsAndObjectsByTheFilesDurations) {
    const std::string tiles = sheet({1, 1}, "",
                                    "<tile id='0'><animation><frame tileid='5' duration='50'/>"
                                    "<frame tileid='0' duration='200'/></animation></tile>");
    const TileMap map = load(
        tmx({2, 1}, {1, 1}, tiles + csv("1,0") + "<objectgroup><object gid='1' x='1' y='1'/></objectgroup>"));
    for (const auto& [time, gid] : {std::pair(0.0, 6), {0.05, 1}, {0.249, 1}, {0.25, 6}}) {
        Frame frame(resources, {.size = {2, 1}});
        frame.set_time(time);
        map.draw(frame);
        EXPECT_TRUE(same_picture(render(frame), Image({2, 1}, pixel_tile(gid)))) << time;
    }
}

TEST_P(TiledPicture, PutsCellsWhereTiledDoesInEachOrientation) {
    struct Case {
        const char* attributes;
        Size canvas;
        Cell foot; ///< The bottom-left corner of the box of the cell (2, 1).
    };
    for (const auto& [attributes, canvas, foot] : std::initializer_list<Case>{
             {"orientation='isometric'", {20, 15}, {8, 15}},
             {"orientation='staggered'", {28, 9}, {20, 9}},
             {"orientation='staggered' staggeraxis='X' staggerindex='even'", {16, 15}, {8, 15}},
             {"orientation='hexagonal' hexsidelength='2' staggerindex='even'", {28, 10}, {16, 10}},
             {"orientation='hexagonal' hexsidelength='4' staggeraxis='x'", {20, 15}, {12, 12}},
             {"orientation='oblique' skewx='2' skewy='1'", {28, 15}, {20, 14}}}) {
        Image expected(canvas);
        expected(foot.x, foot.y - 1) = pixel_tile(1);
        EXPECT_TRUE(same_picture(picture(tmx({3, 2}, {8, 6}, sheet({1, 1}) + csv("0,0,0,0,0,1"), attributes)),
                                 expected))
            << attributes;
    }
}

TEST_P(TiledPicture, TurnsTilesOfAHexagonalMapBySixtiesAfterFlipping) {
    const TileMap map =
        load(tmx({3, 1}, {8, 8}, sheet({8, 8}) + csv("536870913,268435457,2952790017", "name='L'"),
                 "orientation='hexagonal' hexsidelength='4'"));
    EXPECT_EQ(map.tiles("L").get({0, 0}), (MapTile{.id = 1, .rotation = degrees(60)}));
    EXPECT_EQ(map.tiles("L").get({1, 0}), (MapTile{.id = 1, .rotation = degrees(120)}));
    Frame frame(resources, {.size = {24, 8}});
    map.draw(frame);
    // Mirrored, then upside down.
    EXPECT_EQ(render(frame)(17, 0), number_at(1, 7));
}

TEST_P(TiledPicture, DrawsTheChunksOfAnInfiniteMapThatHaveTiles) {
    const std::string xml =
        row(1,
            "<layer><data encoding='csv'><chunk x='-18' y='3' width='2' height='1'>0,5</chunk>"
            "<chunk x='64' y='64' width='1' height='1'>0</chunk><chunk x='0' y='-1' width='1' "
            "height='1'><tile gid='9'/></chunk></data></layer>"
            "<layer><data encoding='base64'/></layer>",
            "infinite='1'");
    const std::string json = R"({"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "infinite": true,
        "tilesets": [{"firstgid": 1, "tilewidth": 1, "tileheight": 1, "image": "sheet.png"}], "layers": [{"type": "tilelayer", "chunks": []},
        {"type": "tilelayer", "chunks": [{"x": -18, "y": 3, "width": 2, "height": 1, "data": [0, 5]}]},
        {"type": "tilelayer", "encoding": "base64", "chunks": [{"x": 0, "y": -1, "width": 1, "height": 1, "data": "CQAAAA=="}]}]})";
    Image expected({48, 32});
    expected(15, 19) = pixel_tile(5);
    expected(32, 15) = pixel_tile(9);
    EXPECT_TRUE(same_picture(picture(xml), expected));
    EXPECT_TRUE(same_picture(picture(json), expected));
}

TEST_P(TiledPicture, CutsNoTileFromAnInfiniteIsometricMap) {
    const std::string body =
        sheet({4, 2}) +
        "<layer><data encoding='csv'><chunk x='0' y='95' width='1' height='1'>1</chunk></data></layer>";
    const Image image = picture(tmx({1, 1}, {4, 2}, body, "orientation='isometric' infinite='1'"));
    EXPECT_EQ(image.size(), Size(64, 32));
    EXPECT_TRUE(same_picture(image.crop({0, 15, 4, 2}), numbered({4, 2})));
}

TEST_P(TiledPicture, AddsAndMultipliesLayersThatAskForIt) {
    const Image image =
        picture(row(2, csv("1,1") + csv("1,0", "mode='add'") + csv("0,1", "mode='multiply'")));
    EXPECT_EQ(image(0, 0), Pixel(20, 20, 255, 255));
    EXPECT_TRUE(same_pixel(image(1, 0), {0, 0, 157, 255}, {.levels = 1}));
    EXPECT_EQ(warnings, "");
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
    load(row(1, "<objectgroup><object/></objectgroup><objectgroup "
                "visible='0'><object><text/></object></objectgroup>"));
    EXPECT_EQ(warnings, "");
    load(row(1,
             "<objectgroup name='Signs'><object><text/></object></objectgroup><imagelayer visible='0'><image "
             "source='sketch.png'/></imagelayer>" +
                 csv("1", "name='Glow' mode='screen' tintcolor='123456'")));
    for (const char* words : {"\"Signs\" has text objects", "sketch.png", "\"123456\" has no '#'",
                              "\"Glow\" has the blend mode"}) {
        EXPECT_NE(warnings.find(words), std::string::npos) << warnings;
    }
}

} // namespace
} // namespace diorama::test

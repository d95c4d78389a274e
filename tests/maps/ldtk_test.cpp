#include "tiled_fixture.hpp"

#include <diorama/io/scene_file.hpp>

#include <random>

namespace diorama::test {
namespace {

/// The tileset with the uid 1 cuts "sheet.png" into tiles of 2 x 2.
class Ldtk : public TiledOnBackends {
protected:
    static std::string project(std::string_view levels,
                               std::string_view layer_definition = R"("gridSize": 2)",
                               std::string_view tileset = R"("relPath": "sheet.png", "tileGridSize": 2)") {
        return fmt::format(
            R"({{"jsonVersion": "1.5.3", "defs": {{"tilesets": [{{"uid": 1, "identifier": "Art", {}}}],
            "layers": [{{"uid": 2, {}}}]}}, "levels": [{}]}})",
            tileset, layer_definition, levels);
    }

    /// 8 x 8 pixels.
    static std::string level(std::string_view layers, std::string_view more = R"("identifier": "One")") {
        return fmt::format(R"({{"pxWid": 8, "pxHei": 8, {}, "layerInstances": [{}]}})", more, layers);
    }

    static std::string layer(std::string_view type, std::string_view more) {
        return fmt::format(
            R"({{"__identifier": "{0}", "__type": "{0}", "__cWid": 4, "__cHei": 4, "__gridSize": 2,
            "__tilesetDefUid": 1, "layerDefUid": 2, {1}}})",
            type, more);
    }

    static std::string one_tile(int source) {
        return layer("Tiles", fmt::format(R"("gridTiles": [{{"px": [0, 0], "src": [{}, 0]}}])", source));
    }
};
DIORAMA_ON_EVERY_BACKEND(Ldtk);

TEST_P(Ldtk, DrawsStackedFlippedAndShiftedTilesInTheOrderOfTheFile) {
    std::mt19937 dice(4);
    const auto roll = [&](int count) { return static_cast<int>(dice() % count); };
    for (int round = 0; round < 12; ++round) {
        Image expected({8, 8});
        std::string tiles;
        for (int i = 0; i < 30; ++i) {
            const int step = 1 + round % 2;
            const Cell at{(roll(12) - 2) / step * step, (roll(12) - 2) / step * step};
            const Cell source{roll(4) * 2, roll(4) * 2};
            const int flips = roll(4);
            tiles += fmt::format(R"({}{{"px": [{}, {}], "src": [{}, {}], "f": {}}})", i == 0 ? "" : ",", at.x,
                                 at.y, source.x, source.y, flips);
            for (int texel = 0; texel < 4; ++texel) {
                const Cell to{at.x + texel % 2 + 1, at.y + texel / 2};
                if (Rect(0, 0, 8, 8).contains({to.x, to.y})) {
                    expected(to.x, to.y) =
                        number_at(source.x + (texel ^ flips) % 2, source.y + (texel ^ flips) / 2);
                }
            }
        }
        const std::string text =
            project(level(layer("AutoLayer", R"("__pxTotalOffsetX": 1, "autoLayerTiles": [)" + tiles + "]")));
        EXPECT_TRUE(same_picture(picture(text, round % 3 == 0), expected)) << round;
    }
}

TEST_P(Ldtk, PutsTheFirstLayerOnTopOfTheRestAndOfItsBackdrop) {
    const std::string faint = layer(
        "AutoLayer", R"("__opacity": 0.5, "autoLayerTiles": [{"px": [2, 0], "src": [0, 0], "a": 0.4}])");
    const std::string hidden =
        layer("Tiles", R"("visible": false, "gridTiles": [{"px": [0, 0], "src": [0, 0]}])");
    const std::string text = project(
        level(hidden + ',' + one_tile(2) + ',' + one_tile(4) + ',' + faint, R"("__bgColor": "#000000")"));
    const Image image = picture(text);
    EXPECT_EQ(image(0, 0), number_at(2, 0));
    EXPECT_TRUE(same_pixel(image(2, 0), {2, 2, 40, 255}, {.levels = 1}));
    EXPECT_EQ(image(7, 7), Pixel(0, 0, 0, 255));
    EXPECT_EQ(load(text).layers().front().name, "background");
}

TEST_P(Ldtk, CropsScalesAndRepeatsTheBackdrop) {
    folder.write("tall.png", numbered({3, 5}));
    const Image cropped = picture(project(level("", R"("bgRelPath": "sheet.png",
        "__bgPos": {"topLeftPx": [2, 0], "scale": [2, 1], "cropRect": [4.5, 1, 3, 6]})")));
    EXPECT_EQ(cropped(1, 0), Pixel());
    EXPECT_EQ(cropped(2, 0), number_at(4, 1));
    EXPECT_EQ(cropped(3, 5), number_at(5, 6));
    EXPECT_EQ(cropped(3, 6), Pixel());
    const Image repeated =
        picture(project(level("", R"("bgRelPath": "tall.png", "bgPos": "Repeat", "bgPivotX": 1)")));
    EXPECT_TRUE(same_picture(repeated.crop({5, 0, 3, 5}), numbered({3, 5})));
    EXPECT_EQ(repeated(0, 5), number_at(1, 0));
}

TEST_P(Ldtk, PlacesTilesOfAnotherSizeByThePivotAndCutsThoseAtTheSheetsEdge) {
    const std::string tiles =
        layer("Tiles", R"("gridTiles": [{"px": [2, 2], "src": [0, 0]}, {"px": [6, 6], "src": [6, 0]}])");
    const Image image = picture(project(level(tiles), R"("tilePivotX": 1, "tilePivotY": 1)",
                                        R"("relPath": "sheet.png", "tileGridSize": 3)"));
    EXPECT_TRUE(same_picture(image.crop({1, 1, 3, 3}), numbered({3, 3})));
    EXPECT_TRUE(same_picture(image.crop({5, 5, 2, 3}), numbered({8, 8}).crop({6, 0, 2, 3})));
    EXPECT_EQ(image(7, 7), Pixel());
}

TEST_P(Ldtk, ScalesALayerWithParallaxAboutTheLevelsCentre) {
    const std::string text = project(level(one_tile(2)), R"("parallaxFactorX": 0.5, "parallaxFactorY": 0.5)");
    const Image image = picture(text);
    EXPECT_EQ(compare(image, Image({8, 8})).pixels, 1);
    EXPECT_EQ(image(2, 2).a, 255);
    EXPECT_EQ(load(text).layer("Tiles").parallax, Vec2(0.5, 0.5));
}

TEST_P(Ldtk, FindsALevelByNameInTheProjectOrInAFileOfItsOwn) {
    const std::string two = R"("identifier": "Two", "iid": "b-2")";
    const auto apart = folder.write("world/Two.ldtkl", "\xef\xbb\xbf" + level(one_tile(4), two));
    const auto file = folder.write(
        "world.ldtk",
        project(level(one_tile(2)) + ", {" + two +
                R"(, "worldX": 64, "layerInstances": null, "externalRelPath": "world\\Two.ldtkl"})"));
    const auto corner = [](const TileMap& map) { return map.tiles("Tiles").get({0, 0}).id; };
    EXPECT_EQ(corner(assets.tile_map(file)), 2U);
    for (const TileMap& map : {assets.tile_map(file, {.level = "TWO"}),
                               assets.tile_map(file, {.level = "b-2"}), assets.tile_map(apart)}) {
        EXPECT_EQ(corner(map), 3U);
        EXPECT_EQ(map.info().name, "Two");
        EXPECT_EQ(map.info().world_position, Vec3(64, 0));
        EXPECT_EQ(map.info().levels, (std::vector<std::string>{"One", "Two"}));
        EXPECT_EQ(map.info().files.size(), 3U);
    }
    EXPECT_TRUE(fails_with([&] { assets.tile_map(file, {.level = "Three"}); },
                           {"world.ldtk", "\"Three\"", "\"One\", \"Two\""}));
    EXPECT_TRUE(fails_with([&] { assets.tile_map(folder.write("a.tmx", row(1, "")), {.level = "One"}); },
                           {"no levels"}));

    const auto scene_file = folder.write(
        "scene.json", R"({"diorama": 1, "entities": [{"tilemap": {"file": "world.ldtk", "level": "Two"}}]})");
    save_scene(load_scene(scene_file, assets), scene_file, assets);
    Frame frame(resources, {.size = {8, 8}});
    load_scene(scene_file, assets).draw(frame);
    EXPECT_EQ(render(frame)(0, 0), number_at(4, 0));
}

TEST_P(Ldtk, LinesUpTheLevelsOfALinearWorld) {
    const std::string levels =
        level("") + ',' + level("", R"("identifier": "Two", "worldX": -1, "worldY": -1)");
    const auto second = [&](const std::string& layout) {
        const auto file =
            folder.write(layout, project(levels).insert(1, R"("worldLayout": ")" + layout + "\","));
        return assets.tile_map(file, {.level = "Two"}).info().world_position;
    };
    EXPECT_EQ(second("LinearHorizontal"), Vec3(8 + 48, 0));
    EXPECT_EQ(second("LinearVertical"), Vec3(0, 8 + 48));
    EXPECT_EQ(second("Free"), Vec3(-1, -1));
}

TEST_P(Ldtk, LeavesOutTilesThatAShrunkTilesetHasLost) {
    const Image image = picture(project(level(
        layer("Tiles", R"("gridTiles": [{"px": [0, 0], "src": [0, 6]}, {"px": [2, 0], "src": [0, 8]}])"))));
    EXPECT_EQ(image(0, 0), number_at(0, 6));
    EXPECT_EQ(image(2, 0), Pixel());
    EXPECT_NE(warnings.find("past the end of the tileset \"Art\""), std::string::npos) << warnings;
}

TEST_P(Ldtk, NamesALevelByItsWorldWhenThereAreSeveral) {
    const auto file = folder.write("worlds.ldtk", fmt::format(R"({{"defs": {{}}, "levels": [], "worlds": [
        {{"identifier": "A", "levels": [{0}]}}, {{"identifier": "B", "levels": [{0}]}}]}})",
                                                              level("")));
    EXPECT_EQ(assets.tile_map(file, {.level = "b/one"}).info().name, "B/One");
    EXPECT_TRUE(fails_with([&] { assets.tile_map(file, {.level = "One"}); }, {"\"A/One\", \"B/One\""}));
}

TEST_P(Ldtk, ReadsIntGridsEntitiesAndFields) {
    const std::string values = layer("IntGrid", R"("intGridCsv": [0,0,0,0, 0,0,5.0,0, 0,0,0,0, 0,0,0,0])");
    const std::string entities =
        layer("Entities", R"("entityInstances": [{"__identifier": "Chest", "iid": "c-1", "px": [4, 6],
        "width": 2, "height": 4, "__pivot": [0.5, 1], "__tags": ["loot"], "__tile": {"tilesetUid": 1, "x": 2, "y": 0, "w": 2, "h": 4},
        "fieldInstances": [{"__identifier": "gold", "__type": "Int", "__value": 12.0}, {"__identifier": "note", "__type": "String", "__value": null},
        {"__identifier": "items", "__type": "Array<LocalEnum.Item>", "__value": ["Key"]}, {"__identifier": "to", "__type": "Point", "__value": {"cx": 1, "cy": 3}},
        {"__identifier": "glow", "__type": "Color", "__value": "#FF8000"},
        {"__identifier": "lever", "__type": "EntityRef", "__value": {"entityIid": "c-1", "levelIid": "a-1"}}]}])");
    const TileMap map = load(project(
        level(
            entities + ',' + values,
            R"("identifier": "One", "iid": "a-1", "fieldInstances": [{"__identifier": "dark", "__type": "Bool", "__value": true}])"),
        R"("intGridValues": [{"value": 5, "identifier": "wall"}])",
        R"("relPath": "sheet.png", "tileGridSize": 2, "customData": [{"tileId": 3, "data": "ice"}], "enumTags": [{"enumValueId": "Solid", "tileIds": [3]}])"));
    EXPECT_TRUE(map.info().properties.get<bool>("dark"));
    EXPECT_EQ(map.tiles("IntGrid").value(map.cell_at("IntGrid", {5, 3})), 5);
    EXPECT_EQ(map.tiles("IntGrid").legend().front().name, "wall");
    EXPECT_EQ(map.info().tilesets.info(4).properties.get<std::string>("data"), "ice");
    EXPECT_EQ(map.info().tilesets.info(4).tags, std::vector<std::string>{"Solid"});
    const MapObject& chest = *map.find_object("Chest");
    EXPECT_EQ(chest.bounds(), Rect(3, 2, 2, 4));
    EXPECT_EQ(chest.tags, std::vector<std::string>{"loot"});
    EXPECT_EQ(chest.picture, (MapPicture{map.info().tilesets.find("Art")->texture, {2, 0, 2, 4}}));
    EXPECT_EQ(chest.properties.get<int>("gold"), 12);
    EXPECT_TRUE(chest.properties.at("note").unset());
    const MapValue item = chest.properties.get<std::vector<MapValue>>("items").at(0);
    EXPECT_EQ(item.type + item.as<std::string>(), "ItemKey");
    EXPECT_EQ(chest.properties.get<Cell>("to"), (Cell{1, 3}));
    EXPECT_EQ(chest.properties.get<Color>("glow"), Color::rgb(0xff8000));
    EXPECT_EQ(chest.properties.get<ObjectRef>("lever"), (ObjectRef{chest.id, "One"}));
}

TEST_P(Ldtk, NamesThePlaceOfWhatIsWrongAndEachLimit) {
    const auto with = [&](const std::string& layers) { return loading(project(level(layers))); };
    EXPECT_TRUE(
        fails_with(with(one_tile(3)), {"levels[0].layerInstances[0].gridTiles[0].src", "\"Art\"", "[3, 0]"}));
    EXPECT_TRUE(fails_with(with(layer("Tiles", R"("gridTiles": [{"src": [0, 0]}])")),
                           {"gridTiles[0].px", "missing"}));
    EXPECT_TRUE(
        fails_with(with(layer("IntGrid", R"("intGridCsv": [1])")), {"intGridCsv", "takes 16 values"}));
    EXPECT_TRUE(fails_with(with(layer("Fog", R"("visible": true)")), {"__type", "\"Fog\""}));
    EXPECT_TRUE(
        fails_with(with(R"({"__type": "IntGrid", "__cWid": 20000, "__cHei": 20000})"), {"limit of 2^28"}));
    const std::string gone = R"("relPath": "gone.png", "tileGridSize": 2)";
    EXPECT_TRUE(fails_with(loading(project(level(one_tile(0)), R"("a": 1)", gone)),
                           {"defs.tilesets[0].relPath", "gone.png"}));
    const std::string whole = project(level(one_tile(0)));
    for (std::size_t length = 1; length < whole.size(); length += 7) {
        EXPECT_TRUE(fails_with(loading(whole.substr(0, length)), {"line", "not valid JSON"})) << length;
    }
    EXPECT_EQ(warnings, "");
    load(project(level(""), R"("a": 1)", gone));
    load(project(level(one_tile(0)), R"("a": 1)", R"("relPath": null, "embedAtlas": "LdtkIcons")"));
    EXPECT_NE(warnings.find("gone.png"), std::string::npos) << warnings;
    EXPECT_NE(warnings.find("\"Tiles\" are not drawn"), std::string::npos) << warnings;
}

} // namespace
} // namespace diorama::test

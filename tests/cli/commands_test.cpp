#include "program.hpp"
#include "support/numbered.hpp"
#include "support/primaries.hpp"

namespace diorama::test {
namespace {

/// Has an image, a map of two layers, and a scene in which a sprite shares a layer with one of them.
class Commands : public Program {
protected:
    Commands() {
        folder.write("sheet.png", numbered({8, 6}));
        folder.write("map.json", R"({"width": 4, "height": 1, "tilewidth": 1, "tileheight": 1,
            "tilesets": [{"firstgid": 1, "tilewidth": 1, "tileheight": 1, "image": "sheet.png"}],
            "layers": [{"type": "tilelayer", "name": "Ground", "data": [1, 0, 0, 0]},
                       {"type": "tilelayer", "name": "Tall \"trees\"", "data": [0, 2, 0, 0]}]})");
        folder.write("scene.json", R"({"diorama": 1, "view": {"size": [4, 1]}, "entities": [
            {"tilemap": {"file": "map.json", "layers": {"Tall \"trees\"": "entities"}}},
            {"name": "hero", "transform": {"position": [2.5, 0.5]}, "sprite": {"size": 1, "color": "#f00"},
             "tweens": [{"property": "transform.position", "keys": [[0, [2.5, 0.5]], [2, [3.5, 0.5]]]}]},
            {"name": "cloud", "transform": {"position": [3.5, 0.5]},
             "sprite": {"size": 1, "color": "#00f", "layer": 42}}]})");
    }

    /// One letter for each pixel: Ground, Trees, Hero, Cloud or none.
    [[nodiscard]] std::string seen(std::string_view arguments) const {
        const Image image = render(arguments);
        std::string letters;
        for (const Pixel pixel : image.pixels()) {
            letters += pixel == number_at(0, 0)   ? 'G'
                       : pixel == number_at(1, 0) ? 'T'
                       : pixel == red             ? 'H'
                       : pixel == blue            ? 'C'
                       : pixel == Pixel()         ? '.'
                                                  : '?';
        }
        return letters;
    }
};

TEST_F(Commands, RenderGivesAnImageBackAtEveryAlpha) {
    Image image = numbered({16, 16});
    for (int i = 0; i < 256; ++i) {
        image.pixels()[i].a = static_cast<std::uint8_t>(i);
    }
    folder.write("Héros du jeu.PNG", image);
    EXPECT_TRUE(same_picture(render("'Héros du jeu.PNG'"), image));
}

TEST_F(Commands, RenderEnlargesWithoutBlurAndLeavesBarsClear) {
    EXPECT_EQ(seen("map.json --scale 2"), "GGTT....GGTT....");
    EXPECT_EQ(seen("map.json --size 4X3"), "....GT......");
    EXPECT_EQ(render("scene.json --size 8x2 --scale 1.5").size(), (Size{12, 3}));
}

TEST_F(Commands, RenderRoundsAMapsSummedOffsetsAsTiledDoes) {
    folder.write("moved.tmx", R"(<map width="2" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="sheet.png"/></tileset>
        <group offsetx="0.25"><layer offsetx="0.25"><data encoding="csv">0,2</data></layer></group>
        <layer offsetx="-0.75"><data encoding="csv">1,0</data></layer></map>)");
    EXPECT_EQ(seen("moved.tmx"), "G..T");
}

TEST_F(Commands, RenderStacksAnIsometricMapsObjectsAsTiledsExportDoes) {
    const auto on_top = [&](const std::string& order) {
        folder.write("iso.tmx",
                     R"(<map orientation="isometric" width="2" height="2" tilewidth="4" tileheight="2">
            <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="sheet.png"/></tileset>
            <objectgroup draworder=")" +
                         order + R"("><object id="1" gid="1" x="3" y="4" width="40" height="40"/>
            <object id="2" gid="2" x="5" y="3" width="40" height="40"/></objectgroup></map>)");
        return seen("iso.tmx").front();
    };
    EXPECT_EQ(on_top("topdown"), 'G');
    EXPECT_EQ(on_top("index"), 'T');
}

TEST_F(Commands, RenderGivesASceneWithNoSizeTheDefaultOne) {
    folder.write("bare.json", R"({"diorama": 1})");
    EXPECT_EQ(render("bare.json").size(), (Size{1280, 720}));
}

TEST_F(Commands, RenderDrawsTheMomentAskedFor) {
    EXPECT_EQ(seen("scene.json"), "GTHC");
    EXPECT_EQ(seen("scene.json --time 2"), "GT.H");
}

TEST_F(Commands, RenderCutsARegionFromAnOutputPastTheLimit) {
    EXPECT_TRUE(same_picture(render("sheet.png --scale 2.5 --region 3,4,9,7"),
                             render("sheet.png --scale 2.5").crop({3, 4, 9, 7})));
    EXPECT_EQ(seen("map.json --scale 10000 --region 9998,5000,4,1"), "GGTT");
    EXPECT_TRUE(refuses("render map.json --scale 10000 -o out.png", 1, {"map.json", "16384", "--region"}));
    EXPECT_TRUE(refuses("render map.json --scale 10000 --region 0,0,20000,1 -o out.png", 1, {"16384"}));
    EXPECT_TRUE(refuses("render map.json --region 3,0,2,1 -o out.png", 1, {"map.json", "region"}));
}

TEST_F(Commands, RenderAndInfoTakeALevelAndRenderWarnsOfEntities) {
    folder.write("world.ldtk", R"({"jsonVersion": "1.5.3", "defs": {}, "levels": [
        {"identifier": "One", "pxWid": 1, "pxHei": 1, "layerInstances": []},
        {"identifier": "Two", "pxWid": 3, "pxHei": 2, "__bgColor": "#102030", "layerInstances": [
            {"__identifier": "Foes", "__type": "Entities", "entityInstances": [{"px": [0, 0]}]}]}]})");
    EXPECT_TRUE(same_picture(render("world.ldtk --level two"), Image({3, 2}, {16, 32, 48, 255})));
    EXPECT_TRUE(same_picture(render("world.ldtk --level Two --hide-layer background"), Image({3, 2})));
    EXPECT_EQ(output_of("info --json world.ldtk --level Two"),
              R"({"kind": "map", "size": [3, 2], "layers": ["background", "Foes"], "levels": ["One", "Two"]})"
              "\n");
    EXPECT_NE(run("render world.ldtk --level Two --stats").err.find("\"Foes\" has entities"),
              std::string::npos);
    EXPECT_EQ(run("render world.ldtk --level Two --stats --hide-layer Foes").err, "");
    EXPECT_TRUE(
        refuses("render world.ldtk --level Six -o out.png", 1, {"world.ldtk", "Six", "\"One\", \"Two\""}));
    EXPECT_TRUE(refuses("render scene.json --level One -o out.png", 1, {"scene.json", "LDtk"}));
}

TEST_F(Commands, RenderHidesLayersOfMapsAndScenesInAnyCase) {
    EXPECT_EQ(seen("--hide-layer GROUND map.json"), ".T..");
    EXPECT_EQ(seen("scene.json --hide-layer ground --hide-layer 42"), ".TH.");
    EXPECT_EQ(seen("scene.json --hide-layer Entities"), "G..C");
}

TEST_F(Commands, RenderShowsOnlyTheLayersNamed) {
    EXPECT_EQ(seen("map.json --only-layer ground"), "G...");
    EXPECT_EQ(seen("scene.json --only-layer entities"), ".TH.");
    EXPECT_EQ(seen(R"(scene.json --only-layer 'tall "trees"' --only-layer 42)"), ".T.C");
    EXPECT_EQ(seen("scene.json --only-layer terrain"), "G...");
}

TEST_F(Commands, RenderListsTheKnownLayersForAnUnknownOne) {
    EXPECT_TRUE(refuses("render map.json --hide-layer Grund -o out.png", 1, {"map.json", "Grund", "Ground"}));
    EXPECT_TRUE(refuses("render scene.json --only-layer sky -o out.png", 1, {"sky", "entities", "Ground"}));
    EXPECT_TRUE(refuses("render sheet.png --only-layer sky -o out.png", 1, {"sky", "no layers"}));
}

TEST_F(Commands, RenderPrintsStats) {
    const std::string stats = output_of("render scene.json --stats --repeat 3 --simd SCALAR");
    EXPECT_TRUE(stats.starts_with(R"({"backend": "cpu", "simd": "scalar", "threads": 1, "frame_ms": )"))
        << stats;
    EXPECT_NE(stats.find(R"("sprites": 4, "culled": 0, "batches": )"), std::string::npos) << stats;
    EXPECT_TRUE(stats.ends_with("\"passes\": 1}\n")) << stats;
    EXPECT_NE(output_of("render map.json --stats --threads 3").find("\"threads\": 3"), std::string::npos);
}

TEST_F(Commands, RenderGivesTheSamePictureOnEveryBackendButNull) {
    EXPECT_EQ(seen("scene.json --backend auto"), "GTHC");
    EXPECT_EQ(seen("scene.json --backend null"), "....");
#ifdef DIORAMA_HAS_VULKAN
    EXPECT_EQ(seen("scene.json --backend vulkan"), "GTHC");
#endif
}

TEST_F(Commands, RenderLeavesAnOldOutputAloneWhenItFails) {
    folder.write("old.png", "old");
    folder.write("broken.json", "{\"diorama\": 1,\n\"entities\": [}");
    EXPECT_TRUE(refuses("render broken.json -o old.png", 1, {"broken.json", "line 2, column 14"}));
    EXPECT_TRUE(refuses("render old.png -o ./old.png", 2, {"would replace an input"}));
    EXPECT_EQ(read_file(folder / "old.png"), "old");
}

TEST_F(Commands, RenderNeverReplacesAnImageThatItDraws) {
    folder.write("sheet.json", R"({"diorama": 1, "entities": [{"sprite": {"texture": "sheet.png"}}]})");
    for (const std::string file : {"sheet.json", "map.json", "scene.json"}) {
        EXPECT_TRUE(refuses("render " + file + " -o sheet.png", 2, {"sheet.png", "would replace an input"}));
    }
    EXPECT_TRUE(same_picture(load_image(folder / "sheet.png"), numbered({8, 6})));
}

TEST_F(Commands, NameTheWordThatIsWrongInACall) {
    EXPECT_TRUE(refuses("rendr map.json", 2, {"unknown command \"rendr\"", "render, info, pick"}));
    EXPECT_TRUE(
        refuses("render map.json --sise 8x8 -o out.png", 2, {"unknown flag \"--sise\"", "render --help"}));
    EXPECT_TRUE(refuses("info map.json scene.json", 2, {"unexpected \"scene.json\""}));
}

TEST_F(Commands, ViewNamesAMissingFileBeforeItLooksForADisplay) {
    if (output_of("--help").find("  view") == std::string::npos) {
        GTEST_SKIP() << "built without the viewer";
    }
    EXPECT_TRUE(refuses("view gone.json", 1, {"gone.json", "No such file"}));
}

TEST_F(Commands, ExitWithOneForBadInput) {
    EXPECT_TRUE(refuses("render gone.tmx -o out.png", 1, {"gone.tmx", "No such file"}));
    EXPECT_TRUE(refuses("render . -o out.png", 1, {"directory"}));
    EXPECT_TRUE(refuses("render map.json -o gone/out.png", 1, {"gone/out.png", "cannot write"}));
    EXPECT_TRUE(refuses("info map.json >/dev/full", 1, {"standard output"}));
    folder.write("huge.png", "");
    std::filesystem::resize_file(folder / "huge.png", (std::uintmax_t{512} << 20) + 1);
    EXPECT_TRUE(refuses("info huge.png", 1, {"huge.png", "512 MiB"}));
}

TEST_F(Commands, ExitWithTwoForAWrongCall) {
    for (const std::string flag :
         {"--size 0x4", "--size 4", "--size 4x4x4", "--scale 0", "--scale nan", "--time -1", "--time inf",
          "--time 1,5", "--region 0,0,0,1", "--region 1,2,3", "--backend metal", "--threads -1",
          "--threads 1.5", "--simd mmx", "--repeat 0", "--colour"}) {
        EXPECT_TRUE(refuses("render map.json -o out.png " + flag, 2, {flag.substr(0, flag.find(' '))}));
    }
    EXPECT_TRUE(refuses("render map.json", 2, {"--output"}));
    EXPECT_TRUE(refuses("render map.json -o out.jpg", 2, {".png"}));
    EXPECT_TRUE(refuses("pick scene.json", 2, {"--at"}));
    EXPECT_TRUE(refuses("paint", 2, {"paint"}));
    EXPECT_EQ(run("").status, 2);
}

TEST_F(Commands, PrintTheVersionAndHelp) {
    EXPECT_TRUE(output_of("--version").starts_with("diorama 1."));
    EXPECT_NE(output_of("render --help").find("--hide-layer"), std::string::npos);
}

TEST_F(Commands, InfoDescribesEachKindOfFile) {
    EXPECT_EQ(output_of("info sheet.png --json"), "{\"kind\": \"image\", \"size\": [8, 6]}\n");
    EXPECT_EQ(output_of("info --json map.json"),
              R"({"kind": "map", "size": [4, 1], "layers": ["Ground", "Tall \"trees\""]})"
              "\n");
    EXPECT_TRUE(output_of("info scene.json").starts_with("kind: scene\nsize: 4x1\nlayers:\n  background\n"));
}

TEST_F(Commands, KeepANameWithControlCharactersOnOneLine) {
    folder.write(
        "odd.tmx",
        "<map width='1' height='1' tilewidth='1' tileheight='1'><group name='a&#10;b' visible='0'/></map>");
    EXPECT_TRUE(output_of("info odd.tmx").ends_with("layers:\n  a\\x0ab (hidden)\n"));
    EXPECT_TRUE(output_of("info odd.tmx --json").ends_with("[\"a\\nb\"]}\n"));
}

TEST_F(Commands, PickNamesEntitiesTopmostFirst) {
    EXPECT_EQ(output_of("pick scene.json --at 2,0"), "hero\n");
    EXPECT_EQ(output_of("pick scene.json --at 3,0 --time 2"), "hero\ncloud\n");
    EXPECT_EQ(output_of("pick scene.json --at 30,9 --scale 10"), "cloud\n");
    EXPECT_EQ(output_of("pick scene.json --at -1,0"), "");
}

TEST_F(Commands, PickLeavesOutTheHitAreasOfLayersThatAreNotShown) {
    folder.write("areas.json", R"({"diorama": 1, "entities": [
        {"name": "low", "sprite": {"layer": "decals"}, "hit_area": {}}, {"name": "alone", "hit_area": {}},
        {"name": "high", "sprite": {"layer": "overlay"}, "hit_area": {}}]})");
    EXPECT_EQ(output_of("pick areas.json --at 0,0 --only-layer decals"), "low\n");
    EXPECT_EQ(output_of("pick areas.json --at 0,0 --only-layer entities"), "alone\n");
    EXPECT_EQ(output_of("pick areas.json --at 0,0 --hide-layer overlay"), "alone\nlow\n");
}

TEST_F(Commands, LayersAreShownAndHiddenWhateverIsDrawnOnThem) {
    folder.write("kinds.json", R"({"diorama": 1, "entities": [
        {"name": "shape", "shape": {"layer": "decals"}},
        {"name": "mesh", "mesh": {"points": [[-9, -9], [30, 0], [0, 30]], "layer": 7}},
        {"name": "area", "shape": {"layer": "overlay"}, "hit_area": {}}]})");
    EXPECT_EQ(output_of("pick kinds.json --at 1,0 --only-layer decals"), "shape\n");
    EXPECT_EQ(output_of("pick kinds.json --at 1,0 --only-layer 7"), "mesh\n");
    EXPECT_EQ(output_of("pick kinds.json --at 1,0 --only-layer overlay"), "area\n");
    EXPECT_EQ(output_of("pick kinds.json --at 1,0 --hide-layer decals"), "area\nmesh\n");
}

TEST_F(Commands, PickByAlphaLooksThroughClearPixels) {
    folder.write("clear.png", Image({2, 2}));
    folder.write("ghost.json",
                 R"({"diorama": 1, "entities": [{"name": "ghost", "sprite": {"texture": "clear.png"}}]})");
    EXPECT_EQ(output_of("pick ghost.json --at 0,0"), "ghost\n");
    EXPECT_EQ(output_of("pick ghost.json --at 0,0 --alpha"), "");
}

TEST_F(Commands, DiffExitsWithOneOnlyPastTheTolerance) {
    Image other = numbered({8, 6});
    other(5, 1).b += 3;
    folder.write("other.png", other);
    EXPECT_EQ(run("diff sheet.png sheet.png").status, 0);
    EXPECT_EQ(run("diff sheet.png other.png --tolerance 3").status, 0);
    const Outcome outcome = run("diff sheet.png other.png --tolerance 2 -o where.png");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "1 of 48 pixels differ by more than 2; the largest difference is 3\n");
    EXPECT_EQ(load_image(folder / "where.png")(5, 1), (Pixel{255, 3, 0, 255}));
    folder.write("small.png", numbered({2, 2}));
    EXPECT_TRUE(
        refuses("diff sheet.png small.png -o out.png", 1, {"sheet.png", "small.png", "8 x 6", "2 x 2"}));
}

TEST_F(Program, DrawsTheDemoInFullAtAnyTime) {
    const std::string demo = shell_word(DIORAMA_SOURCE_DIR "/examples/demo/demo.json");
    EXPECT_EQ(run("info " + demo).err, "");
    Image last({320, 180});
    for (const char* time : {"0", "3.3", "17.9", "400.5"}) {
        const Image image = render(demo + " --time " + time);
        EXPECT_TRUE(std::ranges::all_of(image.pixels(), [](Pixel pixel) { return pixel.a == 255; })) << time;
        EXPECT_GT(compare(image, last).pixels, 1000) << time;
        last = image;
    }
}

} // namespace
} // namespace diorama::test

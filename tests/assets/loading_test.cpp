#include "fixture.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"

#include <diorama/draw/frame.hpp>
#include <diorama/io/loading.hpp>
#include <diorama/io/scene_file.hpp>
#include <diorama/render/renderer.hpp>
#include <diorama/scene/scene_tile_map.hpp>

#include <semaphore>
#include <thread>

namespace diorama {
namespace {

using namespace test;

class Loads : public ::testing::Test, protected Studio {
protected:
    /// An archive that notes what is read from it, and whether that was on the test's own thread.
    FileReader archive() {
        return {.read = [this](const std::string& name) -> std::optional<std::string> {
            before_read(name);
            (std::this_thread::get_id() == thread ? read_here : read_elsewhere).push_back(name);
            return files.contains(name) ? std::optional(files.at(name)) : std::nullopt;
        }};
    }

    Image picture_of(Scene& scene) {
        Frame frame(resources, {.size = {4, 4}});
        scene.draw(frame);
        return Renderer({.backend = Backend::cpu, .threads = 1}).render(frame);
    }

    FileList files = game_files();
    std::thread::id thread = std::this_thread::get_id();
    std::function<void(const std::string&)> before_read = [](const std::string&) {};
    std::vector<std::string> read_here;
    std::vector<std::string> read_elsewhere;
    Resources resources;
};

TEST_F(Loads, TakeEveryKindOfFileAndAllThatItNamesFromTheGamesReader) {
    Assets assets(resources, archive(), logger());
    Scene scene = load_scene("./level.json", assets);
    EXPECT_TRUE(same_picture(picture_of(scene), game_picture()));
    for (const auto& [name, bytes] : files) {
        // The dot is a texture with a normal map, and one without.
        EXPECT_EQ(std::ranges::count(read_here, name), name == "art/dot.png" ? 2 : 1) << name;
    }
    EXPECT_EQ(logged, std::vector<std::string>());
    EXPECT_EQ(assets.read("maps/../art/things.atlas"), files["art/things.atlas"]);
    EXPECT_EQ(assets.file(scene.texture("dot")), "art/dot.png");

    Scene again = parse_scene(scene_text(scene, "level.json", assets), "level.json", assets);
    EXPECT_TRUE(same_picture(picture_of(again), game_picture()));
}

TEST_F(Loads, PremultiplyEveryLevelAtEveryAlphaToTheNearest) {
    const Image levels = paint({256 + 7, 256}, [](int x, int y) {
        const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
        return Pixel{byte(x), byte(255 - x), byte(x + 128), byte(y)};
    });
    Frame frame(resources, {.size = levels.size()}, {.background = colors::black});
    frame.draw({.texture = resources.add_texture(levels), .pivot = {0, 0}});
    const Image expected = paint(levels.size(), [&](int x, int y) {
        const auto part = [&](int level) { return static_cast<std::uint8_t>((2 * level * y + 255) / 510); };
        return Pixel{part(levels(x, y).r), part(levels(x, y).g), part(levels(x, y).b), 255};
    });
    EXPECT_TRUE(same_picture(Renderer({.backend = Backend::cpu}).render(frame), expected));
}

TEST_F(Loads, NeverFallBackFromAReaderToTheDisk) {
    Assets assets(resources, archive());
    const std::filesystem::path on_disk = save("real.png", sketch({"r"}));
    EXPECT_TRUE(fails_with([&] { assets.texture(on_disk); }, {"real.png", "reader has none"}));
    before_read = [](const std::string&) { throw std::runtime_error("bad checksum"); };
    EXPECT_TRUE(fails_with([&] { assets.texture("art/dot.png"); }, {"art/dot.png", "bad checksum"}));
}

TEST_F(Loads, FindANameInAnotherCaseAmongThoseThatAReaderLists) {
    files["Fonts/PAGE.png"] = files.extract("fonts/page.png").mapped();
    FileReader reader = archive();
    reader.names = [&] {
        std::vector<std::string> names;
        for (const auto& [name, bytes] : files) {
            names.push_back(name);
        }
        return names;
    };
    Assets assets(resources, reader, logger());
    EXPECT_TRUE(assets.font("fonts/one.fnt").has('A'));
    ASSERT_EQ(logged.size(), 1U);
    EXPECT_NE(logged[0].find("Fonts/PAGE.png"), std::string::npos);

    files["fonts/Page.png"] = "";
    EXPECT_TRUE(fails_with([&] { assets.font("fonts/one.fnt", Filter::nearest); }, {"only in case"}));
}

TEST_F(Loads, TakeFilesFromMemoryAheadOfTheDiskAndMixTheTwo) {
    Assets assets(resources, logger());
    for (const auto& [name, bytes] : files) {
        if (name.starts_with("sets/") || name.starts_with("art/")) {
            save(name, name == "art/things.png" ? "not this one" : bytes);
        }
        if (!name.starts_with("sets/") && name != "art/dot.png") {
            assets.add_file(folder / name, bytes);
        }
    }
    Scene scene = load_scene(folder / "level.json", assets);
    EXPECT_TRUE(same_picture(picture_of(scene), game_picture()));

    assets.add_file(folder / "art/things.png", encode_png(sketch({"wb"})));
    EXPECT_TRUE(assets.reload());
    EXPECT_EQ(picture_of(scene)(2, 0), white);
    assets.remove_file(folder / "art/things.png");
    EXPECT_EQ(assets.read(folder / "art/things.png"), "not this one");
}

TEST_F(Loads, EachHaveAFormThatReturnsTheError) {
    Assets assets(resources, archive());
    files["bad"] = "\x89PNG";
    const auto names_it = [](const auto& result) { return !result && result.error()->file() == "bad"; };
    EXPECT_TRUE(names_it(assets.try_texture("bad")));
    EXPECT_TRUE(names_it(assets.try_sheet("bad")));
    EXPECT_TRUE(names_it(assets.try_tile_map("bad")));
    EXPECT_TRUE(names_it(assets.try_font("bad")));
    EXPECT_TRUE(names_it(assets.try_shader("bad")));
    EXPECT_TRUE(names_it(try_load_scene("bad", assets)));
    EXPECT_TRUE(names_it(try_parse_scene("{", "bad", assets)));
    EXPECT_TRUE(names_it(Prefab::try_load("bad", assets)));
    EXPECT_FALSE(assets.try_read("missing"));
    EXPECT_TRUE(fails_with([&] { static_cast<void>(*assets.try_texture("missing.png")); }, {"missing.png"}));
    EXPECT_EQ(resources.texture_bytes(), 0U);

    const TextureId dot = assets.texture("art/dot.png");
    EXPECT_EQ(assets.try_texture("bad").value_or(dot), dot);
    EXPECT_EQ(*assets.try_texture("art/dot.png"), dot);
    EXPECT_EQ(assets.try_sheet("art/things.atlas")->frames, 2U);
    EXPECT_EQ(assets.try_tile_map("maps/row.tmx")->size(), (Size{3, 1}));
    EXPECT_EQ(*assets.try_font("fonts/one.fnt"), assets.font("fonts/one.fnt"));
    EXPECT_EQ(assets.try_shader("shaders/paint.glsl").error(), nullptr);
    EXPECT_TRUE(try_load_scene("level.json", assets)->find("map"));
}

TEST_F(Loads, AreReleasedOnceNoScopeSceneOrMapUsesThem) {
    Assets assets(resources, archive());
    const TextureId dot = assets.texture("art/dot.png");
    TextureId things;
    TileMap map;
    {
        Assets level = assets.scope();
        EXPECT_EQ(level.texture("art/dot.png"), dot);
        things = level.texture("art/things.atlas");
        map = level.tile_map("maps/row.tmx");
        EXPECT_EQ(assets.release_unused(), 0U);
    }
    const TextureId tiles = map.info().tilesets.all()[0].texture;
    EXPECT_EQ(assets.release_unused(), 1U);
    EXPECT_FALSE(resources.contains(things));
    EXPECT_TRUE(resources.contains(tiles));
    {
        Scene scene = load_scene("level.json", assets);
        map = {};
        assets.release("art/../art/dot.png");
        assets.release_unused();
        EXPECT_TRUE(resources.contains(dot) && resources.contains(tiles));
        EXPECT_TRUE(same_picture(picture_of(scene), game_picture()));
    }
    const std::size_t with_glyph_cache = resources.texture_bytes();
    // The dot twice, its normal map, the atlas, the tiles, the map, the font and the shader.
    EXPECT_EQ(assets.release_unused(), 8U);
    EXPECT_EQ(with_glyph_cache - resources.texture_bytes(), (1 + 1 + 1 + 2 + 2) * 4U);
    EXPECT_NE(assets.texture("art/dot.png"), dot);
}

TEST_F(Loads, OfASceneOrPrefabLeaveNoMaterialOrCameraTextureBehind) {
    Assets assets(resources, archive());
    const std::string head = R"({"diorama": 1, "materials": {"own": {}},
        "textures": {"screen": {"camera": "eye", "size": 8}}, "entities": [{"name": "eye", "camera": {}}, )";
    const std::uint32_t free_slot = parse_scene(head + "{}]}", "a.json", assets).material("own").index;
    EXPECT_FALSE(try_parse_scene(head + R"({"sprit": {}}]})", "a.json", assets));
    EXPECT_EQ(resources.texture_bytes(), 0U);

    MaterialId own;
    {
        Scene scene(resources);
        const Entity host = Prefab("parts/box.json", assets).instantiate(scene);
        own = scene.get<Sprite>(scene.children(host)[0]).material;
        EXPECT_EQ(own.index, free_slot);
        EXPECT_EQ(assets.release_unused(), 0U);
        EXPECT_EQ(picture_of(scene)(0, 0), red);
    }
    EXPECT_FALSE(resources.contains(own));
}

TEST_F(Loads, OnOtherThreadsLeaveNothingToReadAndGiveTheSamePicture) {
    Assets assets(resources, archive());
    // Other handles than those that the background's own Resources gives out.
    resources.add_texture(sketch({"m"}));
    const TextureId dot = assets.texture("art/dot.png");
    read_here.clear();
    Loading loading(assets, {{"level.json"},
                             {"maps/row.tmx", Filter::nearest},
                             {"shaders/paint.glsl"},
                             {"fonts/one.fnt"},
                             {"art/things.atlas"},
                             {"missing.png"},
                             {"art/dot.png"}});
    loading.wait();
    const LoadProgress progress = loading.poll();
    EXPECT_EQ(progress.done, 7U);
    EXPECT_EQ(progress.fraction, 1);
    ASSERT_EQ(loading.errors().size(), 1U);
    EXPECT_EQ(loading.errors()[0].file(), "missing.png");

    Scene scene = load_scene("level.json", assets);
    EXPECT_EQ(assets.release_unused(), 0U);
    EXPECT_TRUE(same_picture(picture_of(scene), game_picture()));
    EXPECT_EQ(resources.maps(scene.texture("dot")).normal, assets.texture("art/flat.png"));
    EXPECT_EQ(assets.texture("art/dot.png"), dot);
    TileMap& map = scene.get<SceneTileMap>(scene.find("map")).map =
        assets.tile_map("maps/row.tmx", {.filter = Filter::nearest});
    map.tiles("Ground").set({0, 0}, {.id = 1, .flip_x = true});
    EXPECT_EQ(picture_of(scene)(0, 1), black);
    EXPECT_EQ(read_here, std::vector<std::string>());
}

TEST_F(Loads, OnOtherThreadsShowProgressWithinASceneAndNeverBlockAPoll) {
    Assets assets(resources, archive());
    std::binary_semaphore arrived(0);
    std::binary_semaphore go_on(0);
    before_read = [&](const std::string& name) {
        if (name == "level.json" || name == "shaders/paint.glsl" || name == "fonts/one.fnt") {
            arrived.release();
            go_on.acquire();
        }
    };
    Loading loading(assets, {{"level.json"}});
    // The scene names 7 files and is one itself. Two textures come before the shader, and the font is last.
    for (const double expected : {0.0, 2 / 8.0, 6 / 8.0}) {
        arrived.acquire();
        const LoadProgress progress = loading.poll();
        EXPECT_FALSE(progress.finished());
        EXPECT_EQ(progress.fraction, expected);
        go_on.release();
    }
    loading.wait();
    EXPECT_TRUE(loading.poll().finished());
    EXPECT_TRUE(loading.errors().empty());
}

TEST_F(Loads, OnOtherThreadsAreWatchedLikeAnyAndLeaveNothingWhenAbandoned) {
    save(files);
    Assets assets(resources, logger());
    static_cast<void>(Loading(assets, std::vector<LoadRequest>(20, {folder / "level.json"})));
    EXPECT_EQ(resources.texture_bytes(), 0U);
    EXPECT_TRUE(Loading(assets, {}).poll().finished());

    Loading(assets, {{folder / "level.json"}}).wait();
    Scene scene = load_scene(folder / "level.json", assets);
    save("sets/tiles.png", sketch({"gb"}));
    EXPECT_TRUE(assets.reload());
    EXPECT_TRUE(same_picture(picture_of(scene), pasted(game_picture(), sketch({"bgb"}), 0, 1)));
}

} // namespace
} // namespace diorama

#include "fixture.hpp"
#include "io/assets/cache.hpp"
#include "sheets/aseprite_bytes.hpp"
#include "support/allocations.hpp"
#include "support/backends.hpp"
#include "support/errors.hpp"

#include <diorama/content/animation.hpp>
#include <diorama/content/particles.hpp>
#include <diorama/content/sheet_sprite.hpp>
#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/io/scene_file.hpp>
#include <diorama/scene/scene_tile_map.hpp>

#include <thread>

namespace diorama {

using namespace internal;

namespace {

using namespace test;
using namespace std::chrono_literals;

class Reloading : public PictureTest, protected Studio {
protected:
    Image picture(Size size, const std::function<void(Frame&)>& draw) {
        Frame frame(resources, {.size = size}, {.pixel_art = true});
        draw(frame);
        return render(frame);
    }

    ::testing::AssertionResult shows(const Sprite& sprite, const Image& expected) {
        return same_picture(picture(expected.size(), [&](Frame& frame) { frame.draw(sprite); }), expected,
                            within());
    }

    ::testing::AssertionResult shows(Scene& scene, const Image& expected) {
        return same_picture(picture(expected.size(), [&](Frame& frame) { scene.draw(frame); }), expected,
                            within());
    }

    /// What a game does between two frames.
    void follow(Scene& scene) {
        assets.reload();
        reload_scene(scene);
        refresh_assets(scene, assets);
    }

    Scene open_game() {
        save(game_files());
        return load_scene(folder / "level.json", assets);
    }

    /// Whether the one error there is names this, and was the last thing logged.
    [[nodiscard]] bool complains_of(std::string_view name) const {
        const std::vector<Error> errors = assets.errors();
        return errors.size() == 1 && logged.back() == errors[0].what() &&
               logged.back().find(name) != std::string::npos;
    }

    Assets assets{resources, logger()};
};
DIORAMA_ON_EVERY_BACKEND(Reloading);

TEST_P(Reloading, KeepsAHalfSavedTextureWithAMessageAndThenShowsItAtItsNewSize) {
    Image old = confetti({8, 8});
    const Sprite sprite{.texture = assets.texture(save("hero.png", old)), .pivot = {0, 0}};
    const auto on_canvas = [](const Image& image) { return pasted(Image({24, 24}), image, 0, 0); };
    for (const Size size : {Size{20, 12}, Size{3, 5}, Size{3, 5}, Size{2, 24}}) {
        const Image next = confetti(size, static_cast<int>(logged.size()) + 2);
        const std::string bytes = encode_png(next);
        for (const std::size_t saved : {std::size_t{0}, std::size_t{20}, bytes.size() / 2}) {
            save("hero.png", bytes.substr(0, saved));
            EXPECT_FALSE(assets.reload());
            EXPECT_TRUE(complains_of("hero.png"));
            EXPECT_TRUE(shows(sprite, on_canvas(old)));
        }
        save("hero.png", bytes);
        EXPECT_TRUE(assets.reload());
        EXPECT_TRUE(assets.errors().empty());
        EXPECT_TRUE(shows(sprite, on_canvas(old = next)));
        EXPECT_EQ(resources.texture_bytes(), size.area() * 4U);
    }
}

TEST_P(Reloading, KeepsEveryKindOfFileWhileItIsHalfSavedOrMissingAndThenShowsTheNewOne) {
    Scene scene = open_game();
    Image expected = game_picture();
    struct Change {
        std::string file;
        std::string bytes;
        int row;
        std::string_view shown;
    };
    const std::vector<Change> changes{
        {"art/things.png", encode_png(sketch({"wbm"})), 0, "r.w."},
        {"art/things.atlas", "things.png\nleft\nbounds: 1,0,2,1\n", 0, "r.bm"},
        {"sets/tiles.png", encode_png(sketch({"g", "b"})), 1, "bgb."},
        {"maps/row.tmx", row_map("1,1,2,2", 4), 1, "ggbb"},
        {"sets/tiles.tsx",
         R"(<tileset tilewidth="1" tileheight="1"><image source="../fonts/page.png"/></tileset>)", 1, "mmbb"},
        {"fonts/one.fnt", one_letter_font(2), 2, "mb.."},
        {"shaders/lib/ink.glsl", paint_function("0.0, 1.0, 0.0"), 3, "g.r."},
        {"shaders/paint.glsl", "vec4 effect(vec4 c, Image t, vec2 uv, vec2 p) { return c; }", 3, "w.r."},
        {"parts/box.json", R"({"diorama": 1, "entities": [{"sprite": {"size": [2, 1], "pivot": 0}}]})", 3,
         "w.ww"}};
    for (const Change& change : changes) {
        SCOPED_TRACE(change.file);
        save(change.file, change.bytes.substr(0, change.bytes.size() * 3 / 4));
        follow(scene);
        EXPECT_TRUE(complains_of(std::filesystem::path(change.file).filename().string()));
        EXPECT_TRUE(shows(scene, expected));

        std::filesystem::remove(folder / change.file);
        follow(scene);
        EXPECT_TRUE(complains_of("cannot read"));
        EXPECT_TRUE(shows(scene, expected));

        save(change.file, change.bytes);
        follow(scene);
        EXPECT_TRUE(assets.errors().empty());
        expected = pasted(expected, sketch({change.shown}), 0, change.row);
        EXPECT_TRUE(shows(scene, expected));
    }
    save("fonts/page.png", sketch({"kg"}));
    follow(scene);
    EXPECT_TRUE(shows(scene, pasted(expected, sketch({"kkgg", "kg.."}), 0, 1)));
}

TEST_P(Reloading, MakesChunksAndGridsShowWhatTheirSpritesWould) {
    const TextureId texture = resources.add_texture(confetti({8, 8}), Filter::nearest);
    const TextureId region = resources.add_region(texture, "corner", {{4, 4, 4, 4}});
    const std::vector<Sprite> sprites{
        {.texture = texture, .pivot = {0, 0}},
        {.texture = texture, .position = {16, 0}, .size = Vec2(16, 16), .pivot = {0, 0}},
        {.texture = texture,
         .frame = PixelRect{2, 2, 4, 4},
         .position = {32, 0},
         .pivot = {0, 0},
         .flip_x = true},
        {.texture = texture, .frame = PixelRect{6, 6, 2, 2}, .position = {40, 0}, .pivot = {0, 0}},
        {.texture = region, .position = {44, 0}, .pivot = {0, 0}},
        {.texture = texture,
         .position = {48, 0},
         .size = Vec2(16, 16),
         .pivot = {0, 0},
         .slice = Slice{3, 3, 3, 3}}};
    const SpriteChunk chunk(resources, sprites);
    std::vector<Instance> instances;
    TileGrid grid(resources, {.size = {1, 8}, .cell_size = {1, 1}});
    for (int i = 0; i < std::ssize(sprites); ++i) {
        instances.emplace_back().kind = i;
        Sprite tile = sprites[i];
        tile.position.y -= i;
        grid.set({0, i}, tile.slice ? TileGrid::none : grid.add_tile(tile));
    }
    const SpriteChunk copies(resources, sprites, instances);
    for (int seed = 2; const Size size : {Size{8, 8}, Size{16, 16}, Size{4, 4}, Size{16, 2}, Size{8, 8}}) {
        SCOPED_TRACE(seed);
        resources.replace_texture(texture, confetti(size, seed++));
        const Image direct = picture({64, 16}, [&](Frame& frame) { frame.draw(sprites); });
        const auto same = [&](const std::function<void(Frame&)>& draw) {
            return same_picture(picture({64, 16}, draw), direct, within());
        };
        EXPECT_TRUE(same([&](Frame& frame) { frame.draw(chunk); }));
        EXPECT_TRUE(same([&](Frame& frame) { frame.draw(copies); }));
        EXPECT_TRUE(same([&](Frame& frame) {
            frame.draw(grid);
            frame.draw(sprites.back());
        }));
    }
}

TEST_P(Reloading, CutsTheFramesThatASmallerTextureHasLost) {
    const TextureId texture = assets.texture(save("row.png", sketch({"rgbw"})));
    const TextureId region = resources.add_region(texture, "end", {{2, 0, 2, 1}});
    Sprite sprite{.texture = texture, .frame = PixelRect{1, 0, 3, 1}, .pivot = {0, 0}};
    save("row.png", sketch({"mk"}));
    assets.reload();
    EXPECT_NE(logged.at(0).find("shrunk from 4 x 1 to 2 x 1"), std::string::npos);
    EXPECT_TRUE(shows(sprite, sketch({"k.."})));
    sprite.flip_x = true;
    EXPECT_TRUE(shows(sprite, sketch({"..k"})));
    EXPECT_TRUE(shows({.texture = region, .pivot = {0, 0}}, sketch({"bw"})));
    EXPECT_TRUE(
        fails_with([&] { shows({.texture = texture, .frame = PixelRect{4, 0, 1, 1}}, sketch({"."})); },
                   {"leaves the texture"}));

    Animation animation{.frame_size = {1, 1}, .frames = 4, .duration = 4};
    animation.step(3, sprite, resources);
    EXPECT_TRUE(shows(sprite, sketch({"."})));
    Particles particles{.texture = texture, .frame = PixelRect{3, 0, 1, 1}};
    particles.step(1);
    ASSERT_FALSE(particles.live.empty());
    EXPECT_TRUE(same_picture(picture({8, 8}, [&](Frame& frame) { particles.draw(frame); }), Image({8, 8})));

    save("row.png", sketch({"wbgr"}));
    assets.reload();
    EXPECT_TRUE(shows(sprite, sketch({"r"})));
    EXPECT_TRUE(shows({.texture = region, .pivot = {0, 0}}, sketch({"gr"})));
}

TEST_P(Reloading, FollowsARegionByNameToAnotherPageAndKeepsOneThatIsGone) {
    save({{"a.png", encode_png(sketch({"rgb"}))},
          {"b.png", encode_png(sketch({"wk"}))},
          {"set.atlas", "a.png\nmoved\nbounds: 0,0,1,1\nwalk_1\nbounds: 1,0,2,1\n"}});
    const TextureId atlas = assets.texture(folder / "set.atlas");
    const Sprite moved{.texture = frame_named(resources, atlas, "moved"), .pivot = {0, 0}};
    Sprite gone{.texture = frame_named(resources, atlas, "walk_1"), .pivot = {0, 0}};
    save({{"a.png", encode_png(sketch({"m"}))},
          {"set.atlas",
           "a.png\nadded\nbounds: 0,0,1,1\n\nb.png\nmoved\nbounds: 0,0,2,1\noffsets: 1,0,3,1\n"}});
    EXPECT_TRUE(assets.reload());
    EXPECT_TRUE(shows(moved, sketch({".wk"})));
    EXPECT_TRUE(shows({.texture = frame_named(resources, atlas, "added"), .pivot = {0, 0}}, sketch({"m"})));
    Animation{.clip = "walk"}.step(1, gone, resources);
    EXPECT_TRUE(shows(gone, sketch({"gb"})));
    EXPECT_NE(logged.at(0).find("no longer has \"walk\""), std::string::npos);

    save("set.atlas", "a.png\nwalk_1\nbounds: 0,0,1,1\n");
    EXPECT_TRUE(assets.reload());
    EXPECT_TRUE(shows(gone, sketch({"m."})));
    assets.release(folder / "set.atlas");
    assets.release_unused();
    EXPECT_EQ(resources.texture_bytes(), 0U);
}

TEST_P(Reloading, GivesAPlayingSpriteTheNewFramesAndPivotOfItsAsepriteFile) {
    const auto file = [](const std::vector<Image>& frames, int pivot) {
        const Size size = frames[0].size();
        std::vector<ase::Frame> list;
        list.reserve(frames.size());
        for (const Image& frame : frames) {
            list.push_back({{ase::cel({}, frame)}});
        }
        const std::string slice = ase::numbers(4, {1, 2, 0}) + ase::text("body") +
                                  ase::numbers(4, {0, 0, 0, size.width, size.height, pivot, 0});
        list[0].chunks.insert(list[0].chunks.begin(),
                              {ase::layer({"ink"}), ase::chunk(0x2022, slice),
                               ase::tag("all", 0, static_cast<int>(frames.size()) - 1, 0)});
        return ase::file({size}, list);
    };
    save("hero.ase", file({sketch({"r"}), sketch({"g"})}, 0));
    Scene scene = parse_scene(
        R"({"diorama": 1, "view": {"pixel_art": true}, "entities": [{"transform": {"position": [2, 0]},
        "sprite": {"texture": "hero.ase"}, "animation": {"clip": "all"}}]})",
        folder / "scene.json", assets);
    scene.step(0.15);
    EXPECT_TRUE(shows(scene, sketch({"..g."})));
    save("hero.ase", file({sketch({"rr"}), sketch({"gb"}), sketch({"wk"})}, 2));
    follow(scene);
    EXPECT_TRUE(shows(scene, sketch({"gb.."})));
    scene.step(0.1);
    EXPECT_TRUE(shows(scene, sketch({"wk.."})));
    save("hero.ase", file({sketch({"m"})}, 1));
    follow(scene);
    scene.step(0.1);
    EXPECT_TRUE(shows(scene, sketch({".m.."})));
}

TEST_P(Reloading, LeavesAFrameOnAnotherThreadAsItWasAndOneBeingBuiltSafe) {
    const Image old = confetti({256, 256});
    const Sprite sprite{.texture = assets.texture(save("big.png", old)), .pivot = {0, 0}};
    Frame in_flight(resources, {.size = old.size()});
    Frame being_built(resources, {.size = old.size()});
    in_flight.draw(sprite);
    being_built.draw(sprite);
    save("big.png", sketch({"r"}));
    Image drawn;
    std::thread painter([&] { drawn = render(in_flight); });
    EXPECT_TRUE(assets.reload());
    painter.join();
    EXPECT_TRUE(same_picture(drawn, old, within()));
    being_built.draw(sprite);
    EXPECT_TRUE(same_picture(render(being_built), pasted(Image(old.size()), sketch({"r"}), 0, 0), within()));
}

class Watching : public ::testing::Test, protected Studio {
protected:
    void SetUp() override {
        save(game_files());
        scene = load_scene(folder / "level.json", assets);
    }

    /// After a second, every file is looked at.
    bool watch(std::chrono::milliseconds later = 1s) {
        return io::AssetCache::of(assets).watch(now += later);
    }

    Resources resources;
    Assets assets{resources, logger()};
    Scene scene{resources};
    std::chrono::steady_clock::time_point now;
};

TEST_F(Watching, WaitsUntilAFileHasStoppedChangingAndAllocatesNothingMeanwhile) {
    EXPECT_EQ(count_allocations([&] {
                  watch();
                  refresh_assets(scene, assets);
                  static_cast<void>(assets.errors());
              }),
              0U);
    const TextureId things = assets.texture(folder / "art/things.atlas");
    save("art/things.png", "half");
    EXPECT_FALSE(watch());
    save("art/things.png", sketch({"rgb"}));
    EXPECT_FALSE(watch());
    EXPECT_TRUE(watch());
    EXPECT_EQ(resources.size(things), (Size{3, 1}));
    EXPECT_FALSE(watch());
    EXPECT_EQ(assets.revision(), 1U);
    EXPECT_EQ(logged, std::vector<std::string>());
}

TEST_F(Watching, GetsRoundToTheLastOfManyFiles) {
    TextureId last;
    for (int i = 0; i < 100; ++i) {
        assets.add_file(fmt::format("{}.png", i), encode_png(sketch({"r"})));
        last = assets.texture(fmt::format("{}.png", i));
    }
    assets.add_file("99.png", encode_png(sketch({"rr"})));
    for (int frame = 0; frame < 20; ++frame) {
        watch(16ms);
    }
    EXPECT_EQ(resources.size(last), (Size{2, 1}));
}

TEST_F(Watching, ReplacesASceneWithoutLeakingAndKeepsItsSystems) {
    int steps = 0;
    scene.add_system(Phase::update, [&](Scene&, double) { ++steps; });
    const std::size_t bytes = resources.texture_bytes();
    for (int round = 0; round < 10; ++round) {
        const MaterialId old = scene.material("painted");
        save("level.json", game_files()["level.json"]);
        EXPECT_FALSE(outdated(scene));
        assets.reload();
        EXPECT_TRUE(outdated(scene));
        EXPECT_TRUE(reload_scene(scene));
        EXPECT_FALSE(resources.contains(old));
        // Four are built in, and the old scene and the new have two each.
        EXPECT_LT(scene.material("painted").index, 8U);
        scene.step(0.1);
    }
    EXPECT_EQ(steps, 10);
    EXPECT_EQ(resources.texture_bytes(), bytes);
}

TEST_F(Watching, TriesASceneAgainWhenWhatItLackedIsSaved) {
    const auto reloads = [&] {
        assets.reload();
        return reload_scene(scene);
    };
    save("level.json", R"({"diorama": 1, "entities": [{"sprite": {"texture": "new.png"}},
        {"name": "later", "sprite": {"texture": "art/things.atlas", "frame": "later"}}]})");
    EXPECT_FALSE(reloads());
    EXPECT_FALSE(reloads());
    EXPECT_EQ(logged.size(), 1U);
    save("new.png", sketch({"r"}));
    EXPECT_FALSE(reloads());
    EXPECT_NE(assets.errors().at(0).cause().find("later"), std::string::npos);
    save("art/things.atlas", "things.png\nlater\nbounds: 0,0,1,1\n");
    EXPECT_TRUE(reloads());
    EXPECT_TRUE(scene.find("later"));
    EXPECT_TRUE(assets.errors().empty());
}

TEST_F(Watching, ChangesAMapOnlyOnRequestAndNotUnderASceneThatNamesALostLayer) {
    TileMap own = assets.tile_map(folder / "maps/row.tmx");
    const Entity entity = scene.find("map");
    save("sets/tiles.png", sketch({"rg"}));
    assets.reload();
    EXPECT_FALSE(assets.refresh(own));

    save("maps/row.tmx", row_map("1", 1, "Renamed"));
    assets.reload();
    EXPECT_TRUE(own.has_layer("Ground"));
    EXPECT_TRUE(assets.refresh(own));
    EXPECT_TRUE(own.has_layer("Renamed"));
    EXPECT_FALSE(assets.refresh(own));
    refresh_assets(scene, assets);
    EXPECT_EQ(scene.get<SceneTileMap>(entity).map.size(), (Size{3, 1}));
    EXPECT_NE(assets.errors().at(0).cause().find("no layer \"Ground\""), std::string::npos);

    save("maps/row.tmx", row_map("1,2", 2));
    assets.reload();
    refresh_assets(scene, assets);
    EXPECT_EQ(scene.get<SceneTileMap>(entity).map.size(), (Size{2, 1}));
    EXPECT_TRUE(assets.errors().empty());
}

TEST_F(Watching, SaysSoWhileATextureAndItsNormalMapDifferInSize) {
    save("art/dot.png", sketch({"rr"}));
    assets.reload();
    EXPECT_NE(assets.errors().at(0).cause().find("normal map is 1 x 1"), std::string::npos);
    save("art/flat.png", sketch({"bb"}));
    assets.reload();
    EXPECT_TRUE(assets.errors().empty());
}

} // namespace
} // namespace diorama

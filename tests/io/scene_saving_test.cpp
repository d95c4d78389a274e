#include "io/scene_fixture.hpp"

#include <diorama/content/particles.hpp>
#include <diorama/content/text.hpp>
#include <diorama/content/trail.hpp>
#include <diorama/draw/shape.hpp>

namespace diorama::test {
namespace {

using SceneSaving = SceneFileTest;

constexpr std::string_view tiny_map =
    R"(<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
<layer name="Trees" width="1" height="1"><data encoding="csv">0</data></layer></map>)";

TEST_F(SceneSaving, WritesBackAFileThatIsInItsOwnFormUnchanged) {
    folder.write("art/map.tmx", tiny_map);
    folder.write(
        "art/world.ldtk",
        R"({"defs": {}, "levels": [{"identifier": "Cave", "pxWid": 1, "pxHei": 1, "layerInstances": []}]})");
    folder.write("art/hero.atlas", "hero.png\nrun_1\nbounds:0,0,4,4\nsplit:1,1,1,1\nrun_2\nbounds:4,0,4,4\n");
    const std::string text = read_file(DIORAMA_SOURCE_DIR "/tests/io/every_key.scene.json");
    EXPECT_EQ(text_of(parse(text)), text);
}

TEST_F(SceneSaving, LeavesOutDefaults) {
    const Scene scene =
        parse(file_with(R"("view": {"scale": "fit"}, "layers": [{"index": 4, "visible": true}],
        "entities": [{"enabled": true, "transform": {"scale": 1}, "sprite": {"pivot": 0.5, "layer": 300}}])"));
    EXPECT_EQ(text_of(scene), "{\n  \"diorama\": 1,\n  \"entities\": [{ \"sprite\": {} }]\n}\n");
}

TEST_F(SceneSaving, WritesPathsFromTheNewFile) {
    const Scene scene = parse(file_of(R"({"sprite": {"texture": "art/hero.png"}})"));
    const std::filesystem::path path = folder.write("saves/deep/copy.json", "");
    save_scene(scene, path, assets);
    EXPECT_NE(read_file(path).find("\"../../art/hero.png\""), std::string::npos);
}

TEST_F(SceneSaving, GivesKeysToTexturesAndMaterialsThatNeedThem) {
    Scene scene(resources);
    scene.set_texture("hero", assets.texture(folder / "art/hero.png"));
    scene.add(scene.create("a"), Sprite{.texture = assets.texture(folder / "art/hero.png", Filter::nearest),
                                        .material = resources.add_material({Blend::opaque, 0.1F})});
    const Scene again = parse(text_of(scene));
    const auto& sprite = again.get<Sprite>(again.find("a"));
    EXPECT_EQ(resources.sampler(sprite.texture), Sampler(Filter::nearest));
    EXPECT_EQ(resources.material(sprite.material), (Material{Blend::opaque, 0.1F}));
}

TEST_F(SceneSaving, KeepsARegionByItsName) {
    const TextureId region =
        resources.add_region(assets.texture(folder / "art/hero.png"), "head", {{0, 0, 2, 2}});
    const Scene scene = parse(
        text_of(parse(file_of(R"({"name": "a", "sprite": {"texture": "art/hero.png", "frame": "head"}})"))));
    EXPECT_EQ(scene.get<Sprite>(scene.find("a")), Sprite{region});
}

TEST_F(SceneSaving, DropsATargetThatWasDestroyed) {
    Scene scene = parse(file_of(R"({"name": "a"}, {"camera": {"target": "a"}})"));
    scene.destroy(scene.find("a"));
    EXPECT_EQ(text_of(scene), text_of(parse(file_of(R"({"camera": {}})"))));
}

TEST_F(SceneSaving, RefusesWhatAFileCannotSayAndLeavesTheOldFile) {
    const std::filesystem::path path = folder.write("level.json", "the old file");
    const auto saving = [&](const auto& change) {
        return [&, change] {
            Scene scene(resources);
            const Entity entity = scene.create("hero");
            change(scene, entity, scene.add<Sprite>(entity));
            save_scene(scene, path, assets);
        };
    };
    const TextureId painted = resources.add_texture(Image({1, 1}));
    EXPECT_TRUE(fails_with(saving([](Scene&, Entity, Sprite& s) { s.position.x = 1; }),
                           {"level.json", "hero", "sprite.position"}));
    EXPECT_TRUE(
        fails_with(saving([](Scene&, Entity, Sprite& s) { s.rotation = degrees(1); }), {"sprite.rotation"}));
    EXPECT_TRUE(fails_with(saving([](Scene&, Entity, Sprite& s) { s.scale.x = 2; }), {"sprite.scale"}));
    EXPECT_TRUE(
        fails_with(saving([](Scene&, Entity, Sprite& s) { s.clip_rect = Rect(); }), {"sprite.clip_rect"}));
    const auto clipped = [&]<class T>(T drawable) {
        drawable.style.clip_rect = Rect();
        return saving([drawable](Scene& s, Entity e, Sprite&) { s.add(e, drawable); });
    };
    EXPECT_TRUE(fails_with(clipped(Shape()), {"shape.clip_rect", "use a mask"}));
    EXPECT_TRUE(fails_with(clipped(Trail()), {"trail.clip_rect", "use a mask"}));
    EXPECT_TRUE(fails_with(clipped(Text()), {"text.clip_rect", "use a mask"}));
    EXPECT_TRUE(fails_with(clipped(Particles()), {"particles.clip_rect", "use a mask"}));
    EXPECT_TRUE(fails_with(
        saving([](Scene&, Entity, Sprite& s) { s.pivot.x = std::numeric_limits<double>::infinity(); }),
        {"sprite.pivot", "finite"}));
    EXPECT_TRUE(fails_with(saving([&](Scene&, Entity, Sprite& s) { s.texture = painted; }),
                           {"sprite.texture", "file"}));
    EXPECT_TRUE(fails_with(saving([](Scene& s, Entity e, Sprite&) { s.set_data(e, "{oops"); }),
                           {"hero", "data", "JSON"}));
    EXPECT_TRUE(fails_with(saving([](Scene& s, Entity e, Sprite&) { s.set_name(e, "\xff"); }), {"UTF-8"}));
    EXPECT_TRUE(
        fails_with(saving([](Scene& s, Entity e, Sprite&) { s.add<SceneTileMap>(e); }), {"tilemap", "file"}));
    EXPECT_TRUE(
        fails_with(saving([](Scene& s, Entity e, Sprite&) { s.add(e, SceneCamera{.target = s.create()}); }),
                   {"camera.target", "no name"}));
    EXPECT_TRUE(fails_with(
        saving([](Scene& s, Entity e, Sprite&) { s.add(e, SceneCamera{.target = s.create("hero")}); }),
        {"ambiguous"}));
    EXPECT_EQ(read_file(path), "the old file");
}

} // namespace
} // namespace diorama::test

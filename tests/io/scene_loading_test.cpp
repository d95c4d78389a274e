#include "io/scene_fixture.hpp"

namespace diorama::test {
namespace {

using SceneLoading = SceneFileTest;

TEST_F(SceneLoading, NeedsOnlyAVersionThatItKnows) {
    EXPECT_EQ(parse(R"({"diorama": 1.0})").size(), 0U);
    EXPECT_TRUE(refuses("{}", {"level.json", "\"diorama\": 1"}));
    EXPECT_TRUE(refuses("[]", {"level.json", "an object"}));
    EXPECT_TRUE(refuses(R"({"portals": [], "diorama": 7})", {"format 7", "format 1"}));
}

TEST_F(SceneLoading, ReadsSettingsAndWhatRefersToThem) {
    const Scene scene = parse(file_with(R"(
        "view": {"size": [320, 180], "scale": "fixed_width", "background": "#f00", "y_up": true},
        "layers": [{"name": "hills", "index": -10, "parallax": [0.4, 1]}, {"name": "entities", "sort": "y"}],
        "textures": {"hero": {"mag_filter": "nearest", "file": "art/hero.png", "filter": "linear", "wrap": "mirror"}},
        "materials": {"cut": {"blend": "opaque", "alpha_cutoff": 0.25}},
        "entities": [{"name": "a", "sprite": {"texture": "hero", "material": "cut", "layer": "hills", "sort_key": "y"}}])"));
    EXPECT_EQ(
        scene.view(),
        (View{.size = {320, 180}, .scale = ScaleMode::fixed_width, .background = {1, 0, 0}, .y_up = true}));
    EXPECT_EQ(scene.layers()[-10].parallax, Vec2(0.4, 1));
    EXPECT_EQ(scene.layers()[layer::entities].sort, Sort::y);
    EXPECT_EQ(resources.sampler(scene.texture("hero")),
              Sampler(Filter::linear, Filter::nearest, Wrap::mirror, Wrap::mirror));
    EXPECT_EQ(resources.material(scene.material("cut")), (Material{Blend::opaque, 0.25F}));
    EXPECT_EQ(scene.get<Sprite>(scene.find("a")), (Sprite{.texture = scene.texture("hero"),
                                                          .layer = -10,
                                                          .material = scene.material("cut"),
                                                          .sort_key = SortKey::y()}));
}

TEST_F(SceneLoading, GivesTheDefaultLayerByName) {
    const Scene scene = parse(file_with(R"("layers": [{"name": "entities", "index": 5}],
                                           "entities": [{"name": "a", "sprite": {}, "group": {"layer": 300}}])"));
    EXPECT_EQ(scene.get<Sprite>(scene.find("a")).layer, 5);
    const Scene again = parse(text_of(scene));
    EXPECT_EQ(again.get<Group>(again.find("a")).layer, 300);
}

TEST_F(SceneLoading, EndsAMaskAtTheLayerOrOrderThatIsGiven) {
    const Scene scene =
        parse(file_of(R"({"name": "a", "sprite": {"layer": 7}, "mask": {"until": {"order": 3}}},
                                         {"name": "b", "sprite": {}, "mask": {"until": {"layer": "effects"}, "combine": "union"}})"));
    EXPECT_EQ(scene.get<Mask>(scene.find("a")).until, (MaskEnd{7, 3}));
    EXPECT_EQ(scene.get<Mask>(scene.find("b")),
              (Mask{0, MaskEnd{.layer = layer::effects}, MaskCombine::unite}));
}

TEST_F(SceneLoading, TakesOneNumberForAPairInAListOfPoints) {
    const Scene scene =
        parse(file_of(R"({"name": "a", "hit_area": {"type": "polygon", "points": [0, [4, 0], 4]}})"));
    EXPECT_EQ(scene.get<HitArea>(scene.find("a")).points, (std::vector<Vec2>{{0, 0}, {4, 0}, {4, 4}}));
}

TEST_F(SceneLoading, ReadsAFileAsPeopleSaveItLikeTheCleanOne) {
    const Scene clean = parse(file_of(R"({"transform": {"scale": [2, 2]},
        "sprite": {"texture": "art/hero.png", "frame": [0, 0, 4, 4], "color": "#aabbcc", "masked": "inside",
                   "material": "additive", "layer": "decals", "order": 16}},
        {"sprite": {"texture": "art/hero.png"}})"));
    const Scene typed = parse("\xEF\xBB\xBF// A level\r\n" + file_of(R"({"transform": {"scale": 2}, /* big */
        "sprite": {"texture": "Art\\HERO.PNG", "frame": [0.0, 0, 4.0, 4e0], "color": "#ABC", "masked": "Inside",
                   "material": "ADDITIVE", "layer": "Decals", "order": 16.0}},
        {"sprite": {"texture": "Art\\HERO.PNG"}})"));
    EXPECT_EQ(text_of(typed), text_of(clean));
    EXPECT_EQ(warnings.size(), 1U);
}

TEST_F(SceneLoading, GivesThePlaceOfAnUnknownKeyAndTheNearestKnownOne) {
    EXPECT_TRUE(refuses(file_with(R"("veiw": {})"), {"level.json: veiw", "\"view\""}));
    EXPECT_TRUE(refuses(file_of(R"({}, {"children": [{"sprit": {}}]})"),
                        {"entities[1].children[0].sprit", "\"sprite\""}));
    EXPECT_TRUE(
        refuses(file_of(R"({"sprite": {"colour": "#fff"}})"), {"entities[0].sprite.colour", "\"color\""}));
    EXPECT_TRUE(refuses(file_with(R"("layers": [{"nmae": "a"}])"), {"layers[0].nmae", "\"name\""}));
    EXPECT_TRUE(refuses(file_of(R"({"tweens": [{"key": []}]})"), {"entities[0].tweens[0].key", "\"keys\""}));
}

TEST_F(SceneLoading, NamesThePlaceAndCauseOfEachBadValue) {
    struct Case {
        const char* members;
        const char* place;
        const char* cause;
    };
    const std::initializer_list<Case> cases{
        {R"("camera": {"zoom": 0})", "camera.zoom", "above 0"},
        {R"("camera": {"min_zoom": 3, "max_zoom": 2})", "camera.min_zoom", "max_zoom"},
        {R"("name": "hero", "camera": {"target": "heor"})", "camera.target",
         R"("heor"; the nearest is "hero")"},
        {R"("camera": {"target": "a"}, "children": [{"name": "a"}, {"name": "a"}])", "camera.target",
         "ambiguous"},
        {R"("camera": {"target": "a"}, "children": [{"children": [{"name": "a"}]}])", "camera.target",
         "moves with it"},
        {R"("camera": {"viewport": [0, 0, 160, 1]})", "camera.viewport", "fraction"},
        {R"("animation": {"frames": 2})", "animation", R"(needs a "frame_size")"},
        {R"("sprite": {"material": "addative"})", "sprite.material", R"(the nearest is "additive")"},
        {R"("camera": {"layers": ["debug", 0]})", "camera.layers", "above the last"},
        {R"("camera": {"viewport": [0, 0, 0, 1]})", "camera", "viewport"},
        {R"("sprite": {"texture": "art/hero.png", "slice": [5, 0, 4, 0]})", "sprite.slice", "8 x 4"},
        {R"("sprite": {"texture": "art/hero.png", "frame": [6, 0, 4, 4]})", "sprite.frame",
         "[6, 0, 4, 4] leaves the texture [0, 0, 8, 4]"},
        {R"("sprite": {"texture": "art/hero.png", "frame": [0, 0, 1e12, 4]})", "sprite.frame[2]",
         "2147483647"},
        {R"("sprite": {"texture": "art/hero.png", "frame": "walk"})", "sprite.frame", "walk"},
        {R"("sprite": {"texture": "art/villain.png"})", "sprite.texture", "villain.png"},
        {R"("sprite": {"texture": "villain"})", "sprite.texture", "unknown texture"},
        {R"("sprite": {"material": "shiny"})", "sprite.material", "shiny"},
        {R"("sprite": {"layer": "sky"})", "sprite.layer", "sky"},
        {R"("sprite": {"order": 40000})", "sprite.order", "32767"},
        {R"("sprite": {"order": 1.5})", "sprite.order", "whole"},
        {R"("sprite": {"color": [255, 0, 0]})", "sprite.color", "0 to 1"},
        {R"("sprite": {"color": "red"})", "sprite.color", "#rrggbb"},
        {R"("sprite": {"flip_x": 1})", "sprite.flip_x", "true or false"},
        {R"("sprite": {"facing": "up"})", "sprite.facing", R"("plane" or "camera")"},
        {R"("sprite": {"pivot": [1, "2"]})", "sprite.pivot[1]", "a number"},
        {R"("sprite": "art/hero.png")", "sprite", "an object"},
        {R"("animation": {"frame_size": 4})", "animation", "no sprite"},
        {R"("sprite": {"texture": "art/hero.png"}, "animation": {"frame_size": 4, "frames": 3})", "animation",
         "leaves"},
        {R"("animation": {"frame_size": 4, "duration": -1})", "animation.duration", "above 0"},
        {R"("tweens": [{"property": "sprite.size", "keys": [[0, 1]]}])", "tweens[0].property", "no sprite"},
        {R"("tweens": [{"property": "transform.scale", "keys": [[0]]}])", "tweens[0].keys[0]",
         "[time, value]"},
        {R"("hit_area": {"type": "polygon", "points": [0, 0, 4, 0, 0, 4]})", "hit_area.points[0]", "[x, y]"},
        {R"("hit_area": {"type": "polygon", "points": [[0, 0], [1, 1]]})", "hit_area.points", "3 points"},
        {R"("tilemap": {})", "tilemap", "file"},
        {R"("tilemap": {"file": "none.tmx"})", "tilemap.file", "none.tmx"},
        {R"("children": {})", "children", "a list"}};
    for (const Case& each : cases) {
        EXPECT_TRUE(refuses(file_of(std::string("{") + each.members + "}"),
                            {std::string("level.json: entities[0].") + each.place + ": ", each.cause}));
    }
    EXPECT_TRUE(refuses(file_with(R"("view": {"size": [0, 5]})"), {"level.json: view", "size"}));
    EXPECT_TRUE(refuses(file_with(R"("layers": [{"name": "sky"}])"), {"layers[0].name", "index"}));
    EXPECT_TRUE(refuses(file_with(R"("layers": [{"name": "entites"}])"), {R"(the nearest is "entities")"}));
    EXPECT_TRUE(refuses(file_with(R"("layers": [{"name": "a", "index": 1}, {"name": "a", "index": 2}])"),
                        {"layers[1].name", "1 and 2"}));
    EXPECT_TRUE(refuses(file_of(R"({"name": "a", "name": "b"})"), {"line 1", "twice"}));
    EXPECT_TRUE(refuses(file_of(R"({"transform": {"rotation": 1e999}})"), {"line 1", "finite"}));
}

TEST_F(SceneLoading, NestsEntitiesAndDataToTheLimitAndNoFurther) {
    const auto nested = [](int entities, std::size_t data) {
        std::string text = R"({"data": )" + std::string(data, '[') + std::string(data, ']') + "}";
        for (int depth = 1; depth < entities; ++depth) {
            text.insert(0, R"({"children": [)").append("]}");
        }
        return file_of(text);
    };
    EXPECT_EQ(parse(text_of(parse(nested(256, 256)))).size(), 256U);
    EXPECT_TRUE(refuses(nested(257, 1), {"256"}));
    EXPECT_TRUE(refuses(nested(1, 257), {"data", "256"}));
    EXPECT_TRUE(refuses(nested(1, 100000), {"256"}));
}

TEST_F(SceneLoading, LeavesTheMiddleOutOfAVeryLongMessage) {
    std::string key = "k";
    for (int i = 0; i < 1000; ++i) {
        key += "木";
    }
    EXPECT_TRUE(refuses(file_of(R"({")" + key + R"(z": 1})"),
                        {"level.json: entities[0].k木", "木 ... 木", "木z: unknown key", "the nearest is"}));
}

TEST_F(SceneLoading, ReadsTweensAndSavesAGamesOwnComponent) {
    enum class Mood : std::uint8_t { calm, angry };
    struct Guard {
        float health = 100;
        Mood mood = Mood::calm;
        std::string greeting;
        Entity friend_of;
    };
    types.add<Guard>("guard", "Stands watch.",
                     {{"health", &Guard::health, "Hit points.", {0, 100}},
                      {"mood", &Guard::mood, "How it takes a hit.", {"calm", "angry"}},
                      {"greeting", &Guard::greeting, "What it says."},
                      {"friend_of", &Guard::friend_of, "Whom it lets by."}});
    Scene scene = parse(text_of(parse(file_of(R"(
        {"name": "a", "guard": {"mood": "angry", "greeting": "Halt, \"du\" ✋", "friend_of": "b"},
         "tweens": [{"property": "guard.health", "keys": [[0, 80], [2, 40]]}]}, {"name": "b"})"))));
    scene.step(1);
    const Guard& guard = scene.get<Guard>(scene.find("a"));
    EXPECT_EQ(guard.health, 60);
    EXPECT_EQ(guard.mood, Mood::angry);
    EXPECT_EQ(guard.greeting, "Halt, \"du\" ✋");
    EXPECT_EQ(guard.friend_of, scene.find("b"));
    EXPECT_TRUE(refuses(file_of(R"({"guard": {"health": 101}})"), {"guard.health", "at most 100"}));
}

TEST_F(SceneLoading, GivesAFieldToTheTweenThatLastsLongerWhateverTheStep) {
    const std::string text = file_of(R"({"name": "a", "sprite": {}, "tweens": [
        {"property": "sprite.order", "keys": [[0, 0], [4, 40]]},
        {"property": "sprite.order", "keys": [[0, 100], [1, 200]]}]})");
    for (const auto& [time, order] : {std::pair(0.5, 150), std::pair(2.0, 20), std::pair(8.0, 40)}) {
        for (const int steps : {1, 64}) {
            Scene scene = parse(text);
            for (int i = 0; i < steps; ++i) {
                scene.step(time / steps);
            }
            EXPECT_EQ(scene.get<Sprite>(scene.find("a")).order, order) << time << " s in " << steps;
        }
    }
}

} // namespace
} // namespace diorama::test

#include "io/scene_fixture.hpp"

namespace diorama::test {
namespace {

class Prefabs : public SceneFileTest {
protected:
    Prefabs() {
        folder.write("parts/leaf.png", Image({2, 2}));
        folder.write("parts/tree.json", file_with(R"(
            "layers": [{"name": "canopy", "index": 7}, {"name": "shared", "index": 8}],
            "textures": {"skin": {"file": "leaf.png"}}, "materials": {"paint": {"blend": "additive"}},
            "entities": [{"name": "crown", "sprite": {"texture": "skin", "material": "paint", "layer": "canopy"}},
                         {"camera": {"target": "crown"}, "group": {"layer": "shared"}}])"));
    }

    /// Files 0 to `count`, of which each but the last has `copies` of the next.
    void write_chain(int count, int copies) {
        for (int i = 0; i < count; ++i) {
            const std::string one = R"({"prefab": ")" + std::to_string(i + 1) + ".json\"}";
            std::string entities = one;
            for (int copy = 1; copy < copies; ++copy) {
                entities.append(",").append(one);
            }
            folder.write(std::to_string(i) + ".json", file_of(entities));
        }
        folder.write(std::to_string(count) + ".json", file_of(""));
    }
};

TEST_F(Prefabs, KeepTheirOwnKeysAndNamesAndTakeTheHostsLayers) {
    const Scene scene = parse(file_with(R"(
        "layers": [{"name": "shared", "index": 9}],
        "textures": {"skin": {"file": "art/hero.png"}}, "materials": {"paint": {"blend": "multiply"}},
        "entities": [{"prefab": "parts/tree.json"}, {"children": [{"name": "own"}], "prefab": "parts/tree.json"},
                     {"name": "crown"}])"));
    const std::vector<Entity> second = scene.children(scene.children()[1]);
    ASSERT_EQ(second.size(), 3U);
    const auto& crown = scene.get<Sprite>(second[0]);
    EXPECT_EQ(resources.size(crown.texture), (Size{2, 2}));
    EXPECT_EQ(resources.material(crown.material).blend, Blend::additive);
    EXPECT_EQ(crown.layer, 7);
    EXPECT_EQ(scene.get<SceneCamera>(second[1]).target, second[0]);
    EXPECT_EQ(scene.get<Group>(second[1]).layer, 9);
    EXPECT_EQ(scene.name(second[2]), "own");
    EXPECT_EQ(resources.size(scene.texture("skin")), (Size{8, 4}));
}

TEST_F(Prefabs, MayHoldTheHostsTargetWhenItIsTheOnlyOne) {
    const std::string camera = R"({"camera": {"target": "crown"}}, {"prefab": "parts/tree.json"})";
    const Scene scene = parse(text_of(parse(file_of(camera))));
    EXPECT_EQ(scene.get<SceneCamera>(scene.children()[0]).target, scene.find("crown"));
    EXPECT_TRUE(refuses(file_of(camera + R"(, {"prefab": "parts/tree.json"})"), {"ambiguous"}));
}

TEST_F(Prefabs, AreSavedAsAReferenceFromAFileOrFromCode) {
    const Scene loaded = parse(file_of(R"({"name": "oak", "prefab": "parts/tree.json", "children": [{}]})"));
    Scene built(resources);
    built.create({}, Prefab(folder / "parts/tree.json", assets).instantiate(built, "oak"));
    EXPECT_EQ(built.size(), 4U);
    EXPECT_EQ(text_of(built), text_of(loaded));
    EXPECT_NE(text_of(built).find(R"([{ "name": "oak", "prefab": "parts/tree.json", "children": [{}] }])"),
              std::string::npos);
    built.create("nest", built.find("crown"));
    EXPECT_TRUE(fails_with([&] { text_of(built); }, {"nest", "prefab"}));
}

TEST_F(Prefabs, NameBothFilesOnAnErrorAndLeaveTheSceneAsItWas) {
    folder.write("bad.json", file_of(R"({}, {"camera": {"zoom": 0}})"));
    EXPECT_TRUE(refuses(file_of(R"({"prefab": "bad.json"})"),
                        {"level.json: entities[0].prefab", "bad.json: entities[1].camera.zoom"}));
    EXPECT_TRUE(refuses(file_of(R"({"prefab": "none.json"})"), {"entities[0].prefab", "none.json"}));
    Scene scene(resources);
    EXPECT_TRUE(
        fails_with([&] { Prefab(folder / "bad.json", assets).instantiate(scene); }, {"bad.json", "zoom"}));
    EXPECT_EQ(scene.size(), 0U);
}

TEST_F(Prefabs, MayNotIncludeThemselves) {
    folder.write("level.json", "");
    folder.write("parts/b.json", file_of(R"({"prefab": "../parts/../level.json"})"));
    EXPECT_TRUE(
        refuses(file_of(R"({"prefab": "level.json"})"), {"includes itself", "level.json -> level.json"}));
    EXPECT_TRUE(refuses(file_of(R"({"prefab": "parts/b.json"})"), {"level.json -> b.json -> level.json"}));
}

TEST_F(Prefabs, MayNotNestOrMultiplyPastTheLimits) {
    write_chain(256, 1);
    EXPECT_EQ(load_scene(folder / "0.json", assets).size(), 256U);
    EXPECT_TRUE(refuses(file_of(R"({"prefab": "0.json"})"), {"256 deep"}));
    write_chain(60, 4);
    EXPECT_TRUE(refuses(file_of(R"({"prefab": "0.json"})"), {"multiply", "1048576"}));
}

} // namespace
} // namespace diorama::test

#include "document/keys.hpp"
#include "document/settings.hpp"
#include "editor/fixture.hpp"
#include "support/disks.hpp"

#include <diorama/scene/settings_tables.hpp>

namespace diorama::test {
namespace {

namespace fs = std::filesystem;
using editor::Document;
using editor::Settings;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

/// Writes a file with a time that cannot be its old one.
template <class Content>
void rewrite(const Folder& folder, const fs::path& name, const Content& content) {
    const fs::path path = folder.write(name, content);
    fs::last_write_time(path, fs::last_write_time(path) + std::chrono::seconds(5));
}

using Commands = DocumentTest;

TEST_F(Commands, BuildASceneFromNothingWithNoDefaultsInIt) {
    Document& edited = document.emplace(folder / "new.json", assets);
    const Entity hero = edited.create("hero");
    edited.add_component({&hero, 1}, "sprite");
    edited.set(hero, "sprite.texture", assets.texture(folder / "art/hero.png"));
    edited.set(hero, "sprite.pivot", Vec2(0, 1));
    edited.set(hero, "sprite.pivot", Vec2(0.5, 0.5));
    edited.set_transform(hero, {.position = {4, 2}});
    EXPECT_EQ(scene().name(edited.create("hero")), "hero 2");
    EXPECT_FALSE(fs::exists(folder / "new.json"));
    edited.save();
    EXPECT_EQ(read_file(folder / "new.json"), R"({
  "diorama": 1,
  "entities": [
    { "name": "hero", "transform": { "position": [4, 2] }, "sprite": { "texture": "art/hero.png" } },
    { "name": "hero 2" }
  ]
}
)");
}

TEST_F(Commands, AreOneStepForADragAndNoneWhenNothingChanges) {
    Document& edited = open(file_of(R"({"name": "a", "sprite": {}})"));
    const Sprite* sprite = scene().find<Sprite>(named("a"));
    const auto drag = [&](double to) {
        edited.begin_gesture("Move");
        edited.set_transform(named("a"), {.position = {1, 1}});
        edited.set_transform(named("a"), {.position = {to, 0}});
    };
    drag(0);
    edited.end_gesture();
    drag(5);
    edited.cancel_gesture();
    EXPECT_FALSE(edited.dirty());
    EXPECT_EQ(scene().transform(named("a")), Transform());
    const std::uint64_t tree = edited.tree_revision();
    drag(7);
    edited.end_gesture();
    EXPECT_TRUE(edited.dirty());
    EXPECT_EQ(edited.tree_revision(), tree);
    EXPECT_EQ(scene().find<Sprite>(named("a")), sprite);
    EXPECT_EQ(edited.undo_name(), "Move");
    edited.undo();
    EXPECT_FALSE(edited.dirty());
    EXPECT_EQ(edited.undo_name(), "");
    edited.redo();
    EXPECT_EQ(scene().transform(named("a")).position, Vec3(7, 0));
}

TEST_F(Commands, ThatAreRefusedChangeNothing) {
    const std::string text =
        file_of(R"({"name": "a", "light": {}, "children": [{"name": "b"}]}, {"name": "c"})");
    Document& edited = open(text);
    EXPECT_TRUE(fails_with([&] { edited.set(named("a"), "light.inner", 2.0); }, {"inner", "at most 1"}));
    EXPECT_TRUE(
        fails_with([&] { edited.move(std::vector{named("a"), named("c")}, named("b")); }, {"itself"}));
    EXPECT_TRUE(fails_with([&] { edited.rename(named("a"), "\xff"); }, {"UTF-8"}));
    EXPECT_TRUE(fails_with([&] { edited.paste("a shopping list"); }, {"paste", "JSON"}));
    EXPECT_TRUE(fails_with([&] { edited.set_json(just("a"), {"children"}, "[]"); }, {"children"}));
    EXPECT_EQ(edited.text(), text);
    EXPECT_EQ(edited.undo_name(), "");
    EXPECT_FALSE(scene().parent(named("c")));
}

TEST_F(Commands, KeepThePlaceInTheWorldOfWhatIsReparentedAndOfItsKeys) {
    Document& edited = open(file_of(R"(
        {"name": "boat", "transform": {"position": [100, 0], "rotation": 90, "scale": 2}},
        {"name": "man", "transform": {"position": [100, 20]}, "children": [{"name": "hat"}]},
        {"name": "gull", "tweens": [{"property": "transform.position", "keys": [[0, [90, 0]], [1, [100, 8]]]}]})"));
    const Affine hat = scene().world(named("hat"));
    edited.move(std::vector{named("gull"), named("hat"), named("man")}, named("boat"));
    EXPECT_EQ(scene().children(named("boat")), (std::vector{named("man"), named("gull")}));
    EXPECT_EQ(scene().transform(named("man")), (Transform{{10, 0}, degrees(-90), {0.5, 0.5}}));
    EXPECT_EQ(scene().world(named("hat")), hat);
    EXPECT_TRUE(says("[[0, [0, 5]], [1, [4, 0]]]"));
}

TEST_F(Commands, KeepReferencesThroughRenamingDuplicatingAndDeleting) {
    Document& edited = open(file_of(
        R"({"name": "rig", "children": [{"name": "hero"}, {"name": "eye", "camera": {"target": "hero"}}]}, {"name": "end"})"));
    const auto target = [&](Entity rig) {
        return scene().get<SceneCamera>(scene().children(rig).back()).target;
    };
    edited.rename(named("hero"), "knight");
    EXPECT_TRUE(says(R"("target": "knight")"));
    EXPECT_TRUE(fails_with([&] { edited.rename(named("knight"), ""); }, {"knight", "refers"}));
    edited.duplicate(just("rig"));
    EXPECT_EQ(scene().children(), (std::vector{named("rig"), named("rig 2"), named("end")}));
    EXPECT_EQ(edited.selection().primary(), named("rig 2"));
    EXPECT_EQ(target(named("rig 2")), named("knight 2"));
    edited.selection().set(named("knight"));
    edited.remove(edited.selection().entities());
    EXPECT_FALSE(target(named("rig")));
    EXPECT_TRUE(edited.selection().empty());
    EXPECT_TRUE(edited.draft().problems().empty());
    edited.undo();
    EXPECT_EQ(target(named("rig")), named("knight"));
    EXPECT_EQ(edited.selection().primary(), named("knight"));
    const Entity nameless = edited.create("");
    edited.set(named("eye"), "camera.target", nameless);
    EXPECT_EQ(target(named("rig")), nameless);
}

TEST_F(Commands, PasteIntoAnotherFolderWithWhatTheEntitiesUse) {
    open(file_of(
        R"({"name": "a", "sprite": {"texture": "skin", "material": "lit", "layer": "sky"}})",
        R"("layers": [{"name": "sky", "index": 7}], "textures": {"skin": "art/hero.png", "spare": "art/hero.png"},
                    "materials": {"lit": {"blend": "additive"}})"));
    const std::string copied = document->copy(just("a"));
    folder.write("other/own.png", Image({1, 1}));
    Document other(folder.write("other/b.json", file_of("", R"("textures": {"skin": "own.png"})")), assets);
    other.paste(copied);
    other.save();
    const Scene loaded = load_scene(other.path(), assets);
    const auto& sprite = loaded.get<Sprite>(loaded.find("a"));
    EXPECT_EQ(resources.size(sprite.texture), (Size{8, 4}));
    EXPECT_EQ(resources.material(sprite.material).blend, Blend::additive);
    EXPECT_EQ(sprite.layer, 7);
    EXPECT_EQ(loaded.textures().size(), 2U);
    EXPECT_NE(other.text().find("\"../art/hero.png\""), std::string::npos);
}

TEST_F(Commands, ChangeSettingsAndWhatUsesThem) {
    Document& edited = open(file_of(
        R"({"name": "a", "sprite": {"texture": "skin", "material": "edge", "layer": "decals"}})",
        R"("textures": {"skin": "art/hero.png"}, "materials": {"edge": {"shader": "outline"}}, "post": ["blur"])"));
    const auto sprite = [&] { return scene().get<Sprite>(named("a")); };
    const Sampler sampler;
    Settings(edited).set({"textures", "skin"}, sampler_table(), &sampler, *sampler_table().find("filter"),
                         1.0);
    EXPECT_EQ(resources.sampler(sprite().texture), Sampler(Filter::nearest));
    EXPECT_TRUE(says(R"("skin": { "file": "art/hero.png", "filter": "nearest" })"));
    const MaterialId edge = sprite().material;
    Settings(edited).set_json({"materials", "edge", "uniforms", "width"}, "3");
    EXPECT_EQ(resources.material(edge).uniforms.find("width")->numbers, std::vector{3.0});
    Settings(edited).set_json({"post", "0", "uniforms", "radius"}, "2");
    EXPECT_EQ(scene().post().at(0).uniforms.find("radius")->numbers, std::vector{2.0});
    Settings(edited).set_json({"post", "0", "uniforms", "radius"}, "");
    EXPECT_TRUE(says(R"("post": ["blur"])"));
    const Layer plain;
    Settings(edited).set(Settings(edited).layer(layer::decals), layer_table(), &plain,
                         *layer_table().find("sort"), 1.0);
    edited.rename_setting(FieldType::layer, "decals", "ground");
    edited.rename_setting(FieldType::texture, "skin", "hide");
    EXPECT_TRUE(says(R"({"texture": "hide", "material": "edge", "layer": "ground"})"));
    EXPECT_TRUE(says(R"([{ "name": "ground", "index": 200, "sort": "y" }])"));
    EXPECT_TRUE(fails_with([&] { edited.rename_setting(FieldType::layer, "ground", "terrain"); }, {"taken"}));
    EXPECT_TRUE(edited.draft().problems().empty());
}

TEST_F(Commands, KeyAFieldAtThePlayheadOnceItHasATween) {
    Document& edited = open(file_of(R"({"name": "a", "sprite": {"texture": "art/hero.png"}})"));
    editor::add_key(edited, named("a"), "sprite.size");
    edited.seek(2);
    edited.set(named("a"), "sprite.size", Vec2(16, 8));
    EXPECT_TRUE(says(R"("sprite": {"texture": "art/hero.png"})"));
    EXPECT_TRUE(says("[[0, [8, 4]], [2, [16, 8]]]"));
    edited.seek(1);
    EXPECT_EQ(edited.get(named("a"), "sprite.size"), FieldValue(Vec2(12, 6)));
    EXPECT_EQ(editor::move_key(edited, named("a"), 0, 0, 3), 1U);
    EXPECT_EQ(scene().get<Sprite>(named("a")).size, Vec2(16, 8));
    editor::delete_key(edited, named("a"), 0, 1);
    editor::delete_key(edited, named("a"), 0, 0);
    EXPECT_FALSE(says("tweens"));
    EXPECT_FALSE(scene().get<Sprite>(named("a")).size);
}

struct Spin {
    double speed = 0;
};

using Playing = DocumentTest;

TEST_F(Playing, RunsEachSystemWhenItSaysAndNeverChangesWhatIsSaved) {
    std::array<int, 3> runs{};
    options.types.add<Spin>("spin", "Turns.", {{"speed", &Spin::speed, "Degrees a second."}});
    for (const Runs when : {Runs::editing, Runs::playing, Runs::both}) {
        options.systems.push_back(
            {[&runs, when](Scene&, double) { ++runs.at(static_cast<std::size_t>(when)); }, when});
    }
    options.systems.push_back({[](Scene& world, double dt) {
        world.each<Transform, Spin>([dt](Entity, Transform& place, const Spin& spin) {
            place.rotation = place.rotation + degrees(spin.speed * dt);
        });
        if (const Entity doomed = world.find("doomed")) {
            world.destroy(doomed);
        }
    }});
    const std::string text =
        file_of(R"({"name": "a", "spin": {"speed": 60}}, {"name": "doomed"}, {"name": "b"},
        {"name": "eye", "camera": {"target": "c"}}, {"name": "c", "tweens": [{"property": "transform.position", "keys": [[0, 5], [1, 9]]}]})");
    Document& edited = open(text);
    edited.selection().set(std::vector{named("a"), named("doomed")});
    edited.update(0.25);
    EXPECT_EQ(runs, (std::array{1, 0, 1}));
    edited.play();
    edited.update(0.25);
    EXPECT_EQ(runs, (std::array{1, 15, 16}));
    EXPECT_NEAR(scene().transform(named("a")).rotation.degrees(), 15, 1e-9);
    EXPECT_EQ(scene().transform(named("eye")).position, Vec3(6, 6));
    EXPECT_EQ(edited.selection().size(), 1U);
    EXPECT_EQ(edited.text(), text);
    EXPECT_FALSE(edited.dirty());
    edited.remove(just("b"));
    edited.undo();
    edited.seek(0.1);
    EXPECT_NEAR(scene().transform(named("a")).rotation.degrees(), 6, 1e-9);
    edited.stop();
    EXPECT_EQ(scene().transform(named("a")).rotation, Angle());
    EXPECT_TRUE(named("doomed"));
    EXPECT_EQ(edited.selection().primary(), named("a"));
    EXPECT_EQ(edited.text(), text);
}

using Saving = DocumentTest;

constexpr std::string_view by_hand = R"(// A level.
{
  "entities": [
    // The player.
    { "sprite": { "size": 30, "color": "#F00", "order": 1.0 }, "name": "a",
      "data": { "z": 123456789012345678901234567890, "a": [] } }, // Keep it first.
    { "name": "b", "guard": { "post": "a" },
      "tweens": [{ "keys": [[0, 1]], "property": "guard.health" }] }
  ],
  "diorama": 1
}
)";

TEST_F(Saving, ChangesOnlyTheWordsOfWhatWasEdited) {
    const std::string text(by_hand);
    Document& edited = open(text);
    EXPECT_TRUE(edited.draft().problems().empty());
    const auto after = [&](const auto& command) {
        command();
        std::string result = edited.text();
        edited.undo();
        return result;
    };
    EXPECT_EQ(after([&] { edited.set(named("a"), "sprite.order", 2.0); }), replaced(text, "1.0", "2"));
    EXPECT_EQ(after([&] { edited.set(named("a"), "sprite.flip_x", true); }),
              replaced(text, "30, ", R"(30, "flip_x": true, )"));
    EXPECT_EQ(after([&] { edited.set(named("a"), "sprite.size", FieldValue()); }),
              replaced(text, R"("size": 30, )", ""));
    EXPECT_EQ(after([&] { edited.create("c"); }),
              replaced(text, "}] }\n", "}] },\n    { \"name\": \"c\" }\n"));
    EXPECT_EQ(after([&] { editor::move_key(edited, named("b"), 0, 0, 2); }),
              replaced(text, "[[0, 1]]", "[[2, 1]]"));
    edited.move(just("a"), {});
    EXPECT_TRUE(says("}] },\n    // The player.\n    { \"sprite\""));
    EXPECT_TRUE(says("[] } } // Keep it first.\n  ]"));
    EXPECT_FALSE(edited.would_drop_comments());
    edited.remove(just("a"));
    EXPECT_TRUE(edited.would_drop_comments());
    edited.save();
    EXPECT_FALSE(edited.would_drop_comments());
}

TEST_F(Saving, KeepsAByteOrderMarkAndLineEnds) {
    Document& edited = open("\xef\xbb\xbf{\r\n  \"diorama\": 1\r\n}\r\n");
    edited.create("a");
    EXPECT_EQ(edited.text(),
              "\xef\xbb\xbf{\r\n  \"diorama\": 1,\r\n  \"entities\": [{ \"name\": \"a\" }]\r\n}\r\n");
}

TEST_F(Saving, KeepsReferencesToMissingFilesAndShowsMarkersUntilTheyAppear) {
    const std::string text = file_of(
        R"(
        {"name": "a", "sprite": {"texture": "art/late.png", "frame": [0, 0, 6, 2]}, "animation": {"frame_size": 2}},
        {"name": "b", "sprite": {"texture": "key"}}, {"name": "c", "sprite": {"material": "paint"}},
        {"name": "d", "tilemap": {"file": "no.tmx"}}, {"name": "e", "text": {"font": "no.ttf"}}, {"name": "f", "prefab": "no.json"})",
        R"("textures": {"key": {"file": "no.png"}}, "materials": {"paint": {"shader": "no.glsl"}}, "post": ["no.frag"])");
    Document& edited = open(text);
    for (const auto& [name, file] : {std::pair("a", "late.png"),
                                     {"b", "no.png"},
                                     {"c", "no.glsl"},
                                     {"d", "no.tmx"},
                                     {"e", "no.ttf"},
                                     {"f", "no.json"}}) {
        ASSERT_EQ(edited.draft().problems(named(name)).size(), 1U) << name;
        EXPECT_NE(edited.draft().problems(named(name))[0].message.find(file), std::string::npos) << name;
        EXPECT_TRUE(scene().get<Sprite>(named(name)).texture) << name;
    }
    EXPECT_EQ(scene().get<Sprite>(named("a")).size, Vec2(6, 2));
    EXPECT_EQ(picture(scene())(1, 1), (Pixel{255, 0, 255, 255}));
    edited.set(named("a"), "sprite.order", 3.0);
    const std::string now = replaced(text, "6, 2]", R"(6, 2], "order": 3)");
    EXPECT_EQ(edited.text(), now);
    edited.save_as(folder.write("deep/copy.json", ""));
    for (const char* path : {"art/late.png", "no.png", "no.glsl", "no.frag", "no.tmx", "no.ttf", "no.json"}) {
        EXPECT_NE(read_file(edited.path()).find(std::string("\"../") + path + '"'), std::string::npos)
            << path;
    }
    EXPECT_TRUE(says(R"("texture": "key")"));
    folder.write("art/late.png", Image({6, 2}));
    edited.update(1);
    EXPECT_TRUE(edited.draft().problems(named("a")).empty());
    EXPECT_NE(scene().find<Animation>(named("a")), nullptr);
    EXPECT_FALSE(edited.dirty());
}

TEST_F(Saving, KeepsAPrefabAsAReferenceAndFollowsItsFile) {
    folder.write("tree.json",
                 file_of(R"({"name": "crown", "sway": {}, "sprite": {"texture": "art/hero.png"}})"));
    Document& edited =
        open(file_of(R"({"name": "oak", "prefab": "tree.json", "children": [{"name": "nest"}]})"));
    edited.selection().set(named("crown"));
    EXPECT_EQ(edited.selection().primary(), named("oak"));
    edited.set(named("crown"), "sprite.order", 1.0);
    edited.remove(just("crown"));
    EXPECT_FALSE(edited.dirty());
    EXPECT_TRUE(fails_with([&] { edited.create("egg", named("crown")); }, {"prefab"}));
    edited.duplicate(just("oak"));
    EXPECT_EQ(scene().size(), 6U);
    EXPECT_FALSE(says("crown"));
    rewrite(folder, "tree.json", file_of(R"({"name": "stump"}, {"name": "loop", "prefab": "level.json"})"));
    edited.update(1);
    EXPECT_EQ(scene().children(named("oak")), (std::vector{named("stump"), named("loop"), named("nest")}));
    EXPECT_NE(edited.draft().problems(named("loop"))[0].message.find("itself"), std::string::npos);
}

TEST_F(Saving, FollowsAnAssetThatIsLoadedAgain) {
    Document& edited =
        open(file_of(R"({"name": "a", "sprite": {"texture": "art/hero.png", "frame": [0, 0, 8, 4]}})"));
    rewrite(folder, "art/hero.png", Image({2, 2}));
    assets.reload();
    edited.update(0);
    EXPECT_EQ(edited.draft().problems().size(), 1U);
    rewrite(folder, "art/hero.png", Image({9, 9}, {0, 0, 255, 255}));
    assets.reload();
    edited.update(0);
    EXPECT_EQ(picture(scene())(1, 1), (Pixel{0, 0, 255, 255}));
}

TEST_F(Saving, KnowsOfAChangeOnDiskAndCanTakeIt) {
    Document& edited = open(file_of(R"({"name": "mine"})"));
    EXPECT_FALSE(edited.changed_on_disk());
    folder.write("level.json", file_of(R"({"name": "thei"})"));
    EXPECT_TRUE(edited.changed_on_disk());
    edited.revert();
    EXPECT_TRUE(named("thei"));
    EXPECT_FALSE(edited.changed_on_disk() || edited.dirty());
    edited.undo();
    EXPECT_TRUE(named("mine") && edited.dirty());
    EXPECT_TRUE(fails_with([&] { edited.save_as(folder / "no/folder.json"); }, {"folder.json"}));
    EXPECT_TRUE(edited.dirty() && edited.path() == folder / "level.json");
    EXPECT_TRUE(fails_with([&] { open(R"({"diorama": 2})"); }, {"level.json", "format 2"}));
}

TEST_F(Saving, OffersUnsavedWorkBackOnlyAfterAKill) {
    options.recovery_folder = folder / "state";
    const std::string text(by_hand);
    open(text).create("given up");
    document->update(1);
    EXPECT_FALSE(open(text).has_recovery());
    document->create("precious");
    document->keep_for_recovery();
    const std::string unsaved = document->text();
    EXPECT_TRUE(open(text).has_recovery());
    document->create("meanwhile");
    document->update(1);
    EXPECT_TRUE(open(text).has_recovery());
    document->recover();
    EXPECT_EQ(document->text(), unsaved);
    EXPECT_TRUE(document->dirty());
    // While this run is still going, as after a kill, the work is there again.
    EXPECT_TRUE(Document(folder / "level.json", assets, options).has_recovery());
    document->save();
    EXPECT_TRUE(fs::is_empty(folder / "state"));
}

TEST_F(Saving, ToAFullOrReadOnlyDiskLosesNeitherTheFileNorTheEdits) {
    open(std::string(by_hand)).create("precious");
    const Contents before = contents_of(folder.path());
    const auto expect_refused = [&](std::string_view cause) {
        EXPECT_TRUE(fails_with([&] { document->save(); }, {"level.json", cause}));
        EXPECT_TRUE(fails_with([&] { document->save_as(folder / "other.json"); }, {"other.json", cause}));
        EXPECT_TRUE(fails_with([&] { save_scene(Scene(resources), folder / "level.json", assets); },
                               {"level.json", cause}));
        EXPECT_EQ(contents_of(folder.path()), before);
    };
    with_room_for(8, [&] { expect_refused(no_room); });
    with_read_only(folder.path(), [&] { expect_refused(no_permission); });
    EXPECT_TRUE(document->dirty());
    EXPECT_EQ(document->path(), folder / "level.json");
    document->save();
    EXPECT_NE(read_file(folder / "level.json").find("precious"), std::string::npos);
}

TEST_F(Saving, WarnsWhenUnsavedWorkCannotBeKeptAndKeepsItOnceItCan) {
    options.recovery_folder = folder / "state";
    fs::create_directory(folder / "state");
    const std::string text(by_hand);
    const auto wait_for_a_warning = [&] {
        logged.clear();
        while (logged.empty()) {
            document->update(1);
        }
        EXPECT_NE(logged[0].find("not being kept for recovery"), std::string::npos) << logged[0];
    };
    for (const bool full : {true, false}) {
        open(text).create("precious");
        full ? with_room_for(8, wait_for_a_warning) : with_read_only(folder / "state", wait_for_a_warning);
        document->keep_for_recovery();
        EXPECT_EQ(logged.size(), 1);
        EXPECT_EQ(contents_of(folder / "state").size(), 1);
        open(text).recover();
        EXPECT_TRUE(says("precious"));
        document->save();
    }
}

TEST_F(Saving, RecoveringOnAFullDiskLeavesTheWorkForTheNextRun) {
    options.recovery_folder = folder / "state";
    open(std::string(by_hand)).create("precious");
    document->keep_for_recovery();
    open(std::string(by_hand));
    with_room_for(8, [&] { document->recover(); });
    Document after_a_kill(folder / "level.json", assets, options);
    after_a_kill.recover();
    EXPECT_NE(after_a_kill.text().find("precious"), std::string::npos);
}

} // namespace
} // namespace diorama::test

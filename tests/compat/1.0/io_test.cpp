#include "fixture.hpp"

#include <array>
#include <chrono>
#include <map>
#include <thread>

namespace kept {

static_assert(scene_format >= 1);
static_assert(counts_from(0, {FileKind::scene, FileKind::map, FileKind::image, FileKind::font,
                              FileKind::aseprite, FileKind::atlas}));

using Strings = std::vector<std::string>;

std::string scene_of(const std::string& entities) {
    return R"({"diorama": 1, "entities": [)" + entities + "]}";
}

TEST(Assets, LoadEachFileOnce) {
    Canvas c;
    Assets& assets = c.assets;
    CHECK(assets.texture(files / "." / "art.png", Filter::nearest) == c.art &&
          &assets.resources() == &c.resources);
    const TextureId plain = assets.texture(files / "art.png");
    const TextureId glowing = assets.texture(files / "art.png", {}, {.emission = plain});
    CHECK(plain != c.art && c.resources.maps(glowing).emission == plain &&
          assets.file(plain) == files / "art.png");
    CHECK(assets.image_files() == std::vector{files / "art.png"} && assets.log());
    const Font font = assets.font(files / "font.fnt", Filter::nearest);
    CHECK(assets.file(font) == files / "font.fnt" && !assets.file(Font()));
    CHECK(assets.shader(files / "paint.glsl") == Shader::load(files / "paint.glsl"));
    CHECK(assets.read(files / "font.fnt") == read_file(files / "font.fnt"));
    REFUSED(assets.texture(files / "none.png"));

    CHECK(file_kind(scenes / "prefab.json") == FileKind::scene &&
          file_kind(files / "map.tmx") == FileKind::map);
    CHECK(file_kind(files / "font.fnt") == FileKind::font &&
          file_kind(files / "atlas.json") == FileKind::atlas);
    CHECK(file_kind(files / "slime.aseprite") == FileKind::aseprite);
    CHECK(file_kind(read_file(files / "art.png"), "misnamed.txt") == FileKind::image);
}

TEST(Assets, CanReturnTheirErrors) {
    Canvas c;
    const fs::path none = files / "none";
    CHECK(*c.assets.try_texture(files / "art.png", Filter::nearest, {}) == c.art &&
          !c.assets.try_texture(none));
    CHECK(c.assets.try_sheet(files / "atlas.json", {})->frames == 3 && !c.assets.try_sheet(none));
    CHECK(c.assets.try_tile_map(files / "map.tmx", {}) && !c.assets.try_tile_map(none));
    CHECK(c.assets.try_font(files / "font.fnt", Filter::linear)->has('A') && !c.assets.try_font(none));
    CHECK(c.assets.try_shader(files / "paint.spv") && c.assets.try_read(none).value_or("empty") == "empty");
    CHECK(try_load_scene(scenes / "prefab.json", c.assets) && !try_load_scene(none, c.assets, {}));
    CHECK(Prefab::try_load(scenes / "prefab.json", c.assets) && !Prefab::try_load(none, c.assets));
    CHECK(try_parse_scene(scene_of(""), none, c.assets, {}));

    const Result<Scene> failed =
        try_parse_scene(scene_of(R"({"sprite": {"colour": 1}})"), "a.json", c.assets);
    CHECK(failed.error()->file() == "a.json" && failed.error()->place() == "entities[0].sprite.colour");
    REFUSED(*failed);
    REFUSED(failed->size());
    Result<int> number = 1;
    *number += 1;
    CHECK(!number.error() && number.value_or(9) == 2 && !Result<int>(Error("no")));
}

TEST(Assets, ReadSheets) {
    CHECK(SheetLayer{} == SheetLayer{.name = "", .visible = true} && SheetFile{}.frames == 0);
    CHECK(SheetOptions{} == SheetOptions{.sampler = {}, .maps = {}, .only_layers = {}, .layers = {}});
    Canvas c;
    const SheetFile atlas = c.assets.sheet(files / "atlas.json");
    const SheetFile expected{
        .texture = atlas.pages.at(0), .pages = {atlas.texture}, .frames = 3, .layers = {}};
    CHECK(atlas.texture == expected.texture && atlas.pages == expected.pages &&
          atlas.frames == expected.frames);
    CHECK(sheet_of(c.resources, atlas.texture)->clip("walk").frames.at(1).duration == 0.2);
    const SheetFile slime = c.assets.sheet(files / "slime.aseprite", {.layers = {{"Shadow", false}}});
    CHECK(slime.layers.at(0) == SheetLayer{"Shadow", false});
}

TEST(Assets, ReadAGamesOwnStoreAndFollowItsChanges) {
    std::map<std::string, std::string> store{{"Art.png", encode_png(Image({1, 1}))}};
    const FileReader reader{.read =
                                [&](const std::string& name) {
                                    return store.contains(name) ? std::optional(store[name]) : std::nullopt;
                                },
                            .names = [] { return Strings{"Art.png"}; },
                            .version =
                                [&](const std::string& name) {
                                    return std::uint64_t{
                                        std::hash<std::string>()(store.contains(name) ? store[name] : "")};
                                }};
    Resources resources;
    Assets assets(resources, reader, Log());
    assets.add_file("a.json", scene_of(R"({"name": "a", "sprite": {"texture": "art.png"}})"));
    Scene scene = load_scene("a.json", assets);
    const TextureId texture = scene.get<Sprite>(scene.find("a")).texture;
    const std::uint64_t before = assets.revision();
    CHECK(!assets.reload() && !outdated(scene) && !reload_scene(scene));

    store["Art.png"] = "broken";
    assets.reload();
    CHECK(assets.errors().size() == 1 && resources.size(texture) == Size{1, 1});
    store["Art.png"] = encode_png(Image({2, 2}));
    for (int tries = 0; tries < 6000 && resources.size(texture).width == 1; ++tries) {
        assets.watch();
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    CHECK(resources.size(texture) == Size{2, 2} && assets.revision() > before && assets.errors().empty());

    assets.add_file("a.json", scene_of(R"({"name": "b"})"));
    CHECK(assets.reload() && outdated(scene) && reload_scene(scene) && scene.find("b"));
    assets.remove_file("a.json");
    REFUSED(assets.read("a.json"));
}

TEST(Assets, BringMapsUpToDate) {
    Resources resources;
    Assets assets(resources, Log());
    TileMap map = assets.tile_map(files / "map.tmx");
    Scene scene(resources);
    const auto& shown = scene.add(scene.create(), SceneTileMap{.map = map});
    CHECK(!assets.refresh(map) && map.info().files.at(0) == files / "map.tmx");
    std::string text = read_file(files / "map.tmx");
    assets.add_file(files / "map.tmx", text.replace(text.find("Ground"), 6, "Floor"));
    assets.reload();
    refresh_assets(scene, assets);
    CHECK(assets.refresh(map) && map.has_layer("Floor") && shown.map.has_layer("Floor"));
}

TEST(Assets, LoadInTheBackgroundAndReleaseWhatNothingUses) {
    CHECK(LoadProgress{}.done == 0 && LoadProgress{}.total == 0 && LoadProgress{}.fraction == 0);
    CHECK(LoadRequest{}.sampler == Sampler() &&
          !LoadProgress{.done = 1, .total = 2, .fraction = 0.5}.finished());
    Resources resources;
    Assets assets(resources);
    Assets level = assets.scope();
    Loading started(
        level, {{.file = files / "dot.png", .sampler = Filter::nearest, .level = ""}, {files / "none"}}, {});
    Loading loading = std::move(started);
    loading.wait();
    const LoadProgress progress = loading.poll();
    CHECK(progress.finished() && progress.done == 2 && progress.fraction == 1 &&
          loading.errors().size() == 1);

    const TextureId dot = level.texture(files / "dot.png", Filter::nearest);
    loading = Loading(assets, {});
    CHECK(assets.release_unused() == 0);
    level.release(files / "dot.png");
    CHECK(assets.release_unused() == 1 && !resources.contains(dot));
    level = Assets(std::move(assets));
    CHECK(&level.resources() == &resources);
}

TEST(Prefabs, AreSavedAsTheirReference) {
    const Folder folder;
    Canvas c;
    Scene scene(c.resources);
    const Prefab prefab(scenes / "prefab.json", c.assets);
    const Entity first = prefab.instantiate(scene);
    const Entity second = prefab.instantiate(scene, "second", scene.create());
    CHECK(scene.name(scene.children(first).at(0)) == "part" && scene.find("second") == second);
    const fs::path path = folder.path / "a.json";
    save_scene(scene, path, c.assets);
    CHECK(read_file(path) == scene_text(scene, path, c.assets) && !mentions(read_file(path), "\"part\""));
    CHECK(load_scene(path, c.assets, {}).size() == scene.size());
}

TEST(Packing, MakesAnAtlasThatLoads) {
    CHECK(PackOptions{}.max_size == 4096 && PackOptions{}.padding == 2 && PackOptions{}.trim);
    const std::vector<PackInput> inputs{{.name = "dot", .image = load_image(files / "dot.png")},
                                        {.name = "art", .image = load_image(files / "art.png")}};
    const std::vector<PackedPage> pages = pack_atlas(inputs);
    const PackedRegion& dot = pages.at(0).regions.at(1);
    CHECK(dot.name == "dot" && dot.region.stored.size() == Size{4, 4} && dot.region.trim_left == 2);
    CHECK(pack_atlas(inputs, {.max_size = 16, .padding = 0, .trim = false}).size() == 2);

    const Folder folder;
    const fs::path path = folder.path / "a.json";
    CHECK(atlas_files(path, 1) == std::vector{folder.path / "a.png", path});
    const PackedPage by_hand{.image = pages[0].image, .regions = {{.name = "middle", .region = dot.region}}};
    save_atlas(std::array{by_hand}, path);
    Canvas c;
    CHECK(c.resources.size(c.resources.region(c.assets.texture(path), "middle")) == Size{8, 8});
}

/// A scene as an editor holds it.
struct Drafting {
    Canvas c;
    const fs::path path = files / "draft.json";
    const std::string original = read_file(path);
    SceneDraft draft{original, path, c.assets};
    Entity hero = draft.scene().find("hero");
};

TEST(Drafts, LoseNothingOfTheFile) {
    Drafting d;
    const SceneDraft& draft = d.draft;
    CHECK(draft.text(d.path) == d.original && draft.deferred_text(d.path)() == d.original);
    CHECK(SceneDraft::count_comments(d.original) == 1 && !draft.edited() && !draft.outdated());
    const SceneDraft::Problem expected{
        .entity = draft.scene().find("broken"), .key = "sprite", .message = "none.png"};
    const SceneDraft::Problem found = draft.problems().at(0);
    CHECK(found.entity == expected.entity && found.key == expected.key &&
          mentions(found.message, expected.message));
    CHECK(draft.problems(expected.entity).size() == 1 && draft.problems(d.hero).empty());

    const SceneDraft::Id id = draft.id(d.hero);
    const Entity copy = draft.scene().find("part");
    CHECK(draft.entity(id) == d.hero && draft.id(copy) == 0 &&
          draft.owner(copy) == draft.scene().find("host"));
    const SceneDraft::Keys texture{"sprite", "texture"};
    CHECK(draft.keys(d.hero) == Strings{"name", "sprite"} && draft.has(d.hero, texture));
    CHECK(draft.json(d.hero, texture) == "\"art\"" && draft.json(d.hero, {"light"}).empty());

    d.draft.scene().step(1);
    d.draft.rewind();
    d.draft.refresh();
    CHECK(draft.scene().time() == 0 && draft.entity(id) == d.hero);
    d.draft.reload();
    CHECK(draft.scene().name(draft.entity(id)) == "hero");
    SceneDraft empty(scene_of(""), d.path, d.c.assets, {});
    d.draft = SceneDraft(std::move(empty));
    CHECK(draft.scene().size() == 0);
}

TEST(Drafts, TakeEditsAndTakeThemBack) {
    Drafting d;
    SceneDraft& draft = d.draft;
    const ComponentType sprite = *draft.scene().types().find("sprite");
    const Field& order = *sprite.find("order");
    draft.set(d.hero, sprite, order, 3.0);
    draft.set_json(d.hero, {"sprite", "flip_x"}, "true");
    draft.rename(FieldType::texture, "art", "skin");
    draft.settle();
    CHECK(draft.get(d.hero, sprite, order) == FieldValue(3.0) && draft.spell(order, 3.0) == "3");
    CHECK(draft.scene().get<Sprite>(d.hero).flip_x &&
          draft.json(d.hero, {"sprite", "texture"}) == "\"skin\"");

    const std::uint64_t before = draft.tree_revision();
    const Entity twin = draft.insert(draft.extract(std::array{d.hero})).at(0);
    const Entity child = draft.insert(scene_of("{}"), d.hero, {}).at(0);
    draft.move(twin, d.hero, child);
    draft.settle();
    CHECK(draft.scene().children(d.hero) == std::vector{twin, child} && draft.tree_revision() > before);
    draft.move(twin, {});
    draft.remove(std::array{d.hero});
    CHECK(draft.edited());
    const SceneDraft::Edit edit = draft.take_edit();
    const SceneDraft::Edit redo = draft.undo(edit);
    draft.settle();
    CHECK(redo && draft.text(d.path) == d.original && !draft.take_edit());
    draft.replace(scene_of("{}"), d.path);
    draft.settle();
    CHECK(draft.scene().size() == 1);
}

} // namespace kept

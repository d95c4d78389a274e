#include "io/scene_fixture.hpp"
#include "schema/validator.hpp"

#include <diorama/io/scene_draft.hpp>
#include <diorama/io/scene_schema.hpp>

#include <set>

namespace diorama::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

enum class Mood { calm, very_angry };

struct Guard {
    float health = 0.1F;
    Mood mood = Mood::calm;
    std::optional<Vec2> post;
};

/// Something of each shape, in and out of each kind of range.
const Json values = Json::parse(R"([
    null, true, -1, 0, 0.5, 1, 2.0, 200, 40000, 5e9, "", "nonsense", "Y", "None", "Terrain", "hero", "art/hero.png",
    "Additive", "Blur", "#F80", "#ff8800", "#ff8800C0", "#ff88", "ff8800", [], [1], [1, 2], [-1, 2], [0.5, 0.5], [1, 1, 0],
    [0, 0, 2], [0, 0, 1, 1], [0, 0, -1, 1], [0.5, 0, 1, 1], [1, 1, 1, 1, 1], ["terrain", 300], ["#fff"], [null],
    [[0, 1]], [[0, 1, 2]], [[0, "#fff"]], [[0, [1, 1, 1]]], [[0, 0], [1, 0], [1, 1]], [{}], {}, {"order": 1},
    {"layer": "overlay"}, {"nonsense": 1}])");

/// Where an object goes in a file, and what it needs beside the key that is tried.
struct Place {
    std::string pointer;
    std::string schema;
    Json needs = Json::object();
};

/// Two components' own checks are worded as a table's are: of a viewport, and of an emitter's ceiling.
bool is_about_form(const std::string& cause) {
    return cause.starts_with("unknown key") ||
           (cause.starts_with("must be") && !cause.starts_with("must be a fraction") &&
            cause.find("to 1e+09") == std::string::npos);
}

class Schema : public SceneFileTest {
protected:
    Schema() {
        types.add<Guard>("guard", "Stands | watches.",
                         {{"health", &Guard::health, "Hit points left.", {0, 100}},
                          {"mood", &Guard::mood, "How it takes a hit.", {"calm", "Angry (very)"}},
                          {"post", &Guard::post, "Where it returns to."}});
        validator.emplace(scene_schema(types));
        folder.write("map.tmx",
                     R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>)");
    }

    [[nodiscard]] std::vector<Place> places() const {
        const std::string entity = "/definitions/entity";
        std::vector<Place> all{
            {"", ""},
            {"/view", "/definitions/view"},
            {"/layers/0", "/definitions/layer", {{"name", "terrain"}}},
            {"/layers/0/effect", "/definitions/effect"},
            {"/textures/other", "/definitions/texture", {{"file", "art/hero.png"}}},
            {"/textures/other", "/definitions/texture", {{"camera", "hero"}, {"size", 4}}},
            {"/materials/other", "/definitions/material"},
            {"/post/0", "/definitions/pass", {{"shader", "blur"}}},
            {"/entities/1", entity},
            {"/entities/1/mask/until", "/definitions/until"},
            {"/entities/1/tweens/0", "/definitions/tween",
             Json::parse(R"({"property": "transform.rotation", "keys": [[0, 1]]})")},
            {"/entities/1/tweens", entity + "/properties/tweens/anyOf/1", {{"list", Json::array()}}}};
        const Json needs = Json::parse(R"({"animation": {"frame_size": 2}, "tilemap": {"file": "map.tmx"}})");
        for (const auto& type : types.all()) {
            if (type->name != "tweens") {
                all.push_back({"/entities/1/" + type->name, entity + "/properties/" + type->name,
                               needs.value(type->name, Json::object())});
            }
        }
        return all;
    }

    /// What the loader refuses for its form, and not for what it names or goes with, the schema must too.
    void compare(const Place& place, const Json& change) {
        static const Json base = Json::parse(R"({"diorama": 1, "textures": {"hero": "art/hero.png"},
            "layers": [{"index": 1}], "entities": [{"name": "hero", "camera": {}}, {"sprite": {"texture": "hero"}}]})");
        Json file = base;
        Json& object = file[Json::json_pointer(place.pointer)];
        object.update(place.needs);
        object.update(change);
        const std::string text = file.dump();
        const Result<Scene> scene = try_parse_scene(text, folder / "level.json", assets, types);
        if (scene) {
            ++loaded;
            EXPECT_TRUE(validator->accepts(text)) << place.pointer << ' ' << change;
        } else if (is_about_form(scene.error()->cause())) {
            ++malformed;
            EXPECT_FALSE(validator->accepts(text)) << scene.error()->what();
        }
    }

    std::optional<Validator> validator;
    int loaded = 0;
    int malformed = 0;
};

TEST_F(Schema, AgreesWithTheLoaderOnValuesOfEveryShape) {
    std::set<Json> tried;
    for (const Place& place : places()) {
        compare(place, {{"nonsense", 1}});
        const Json& keys = validator->schema().at(Json::json_pointer(place.schema + "/properties"));
        for (const auto& [key, schema] : keys.get_ref<const Json::object_t&>()) {
            Json form = schema;
            if (form.contains("default")) {
                compare(place, {{key, form["default"]}});
            }
            // The tables share their readers, so one key of each form stands for the rest.
            form.erase("description");
            form.erase("default");
            if (!tried.insert(form).second && place.pointer.starts_with("/entities/1/")) {
                continue;
            }
            for (const Json& value : values) {
                compare(place, {{key, value}});
            }
        }
    }
    EXPECT_GT(loaded, 500);
    EXPECT_GT(malformed, 2000);
}

TEST_F(Schema, HasNoKeyThatTheLoaderLacks) {
    for (const Place& place : places()) {
        const Json& keys = validator->schema().at(Json::json_pointer(place.schema + "/properties"));
        for (const auto& [key, schema] : keys.get_ref<const Json::object_t&>()) {
            Json file = Json::parse(R"({"diorama": 1, "layers": [{"index": 1}], "entities": [{}, {}]})");
            file[Json::json_pointer(place.pointer)].update(place.needs);
            file[Json::json_pointer(place.pointer)][key] = nullptr;
            const Result<Scene> scene = try_parse_scene(file.dump(), folder / "level.json", assets, types);
            // A texture has the keys of one of its two kinds.
            EXPECT_TRUE(scene || place.pointer == "/textures/other" ||
                        !scene.error()->cause().starts_with("unknown key"))
                << scene.error()->what();
        }
    }
}

TEST_F(Schema, AcceptsEverySceneInTheProject) {
    // The village has components of its own.
    Json open = validator->schema();
    open["definitions"]["entity"]["additionalProperties"] = true;
    Validator for_village(open.dump());
    int scenes = 0;
    for (const char* root : {DIORAMA_SOURCE_DIR "/examples", DIORAMA_SOURCE_DIR "/tests"}) {
        for (const fs::path& path : fs::recursive_directory_iterator(root)) {
            const std::string text = path.extension() == ".json" ? read_file(path) : "";
            if (text.find(R"("diorama":)") != std::string::npos && text.find("\n@@") == std::string::npos) {
                ++scenes;
                const bool own = path.string().find("/examples/village/") != std::string::npos;
                EXPECT_TRUE((own ? for_village : *validator).accepts(text)) << path;
            }
        }
    }
    EXPECT_GT(scenes, 30);
}

TEST_F(Schema, TakesWordsInAnyCaseAndEasingsInAnySpelling) {
    const auto both_take = [&](const std::string& entity, bool wanted) {
        EXPECT_EQ(validator->accepts(file_of(entity)), wanted) << entity;
        EXPECT_EQ(bool(try_parse_scene(file_of(entity), folder / "level.json", assets, types)), wanted)
            << entity;
    };
    both_take(R"json({"guard": {"mood": "aNGRY (VERY)"}, "light": {"type": "SPOT"}})json", true);
    both_take(R"({"guard": {"mood": "angry very"}})", false);
    both_take(R"({"light": {"type": "spotlight"}})", false);
    const auto tween = [](const std::string& property, const std::string& ease) {
        return R"({"guard": {}, "tweens": [{"keys": [[0, 1]], "property": ")" + property + R"(", "ease": ")" +
               ease + "\"}]}";
    };
    for (const char* ease :
         {"in_out_quad", "easeInOutQuad", "quad-in-out", "Quadratic.InOut", "ease", "Bounce", "smooth_step",
          "Sinusoidal.In", "Quartic.Out", "Quintic.In", "Exponential.Out", "Circular.InOut"}) {
        both_take(tween("guard.health", ease), true);
    }
    both_take(tween("guard.health", "wobble"), false);
    both_take(tween("guard.mood", "linear"), false);
}

TEST_F(Schema, RefusesWhatLacksAKeyThatItNeeds) {
    for (const std::string& text :
         {std::string("{}"), file_with(R"("layers": [{}])"), file_with(R"("textures": {"a": {}})"),
          file_with(R"("textures": {"a": {"camera": "a"}})"), file_with(R"("post": [{}])"),
          file_of(R"({"tilemap": {}})"), file_of(R"({"animation": {"frame_size": 2}})"),
          file_of(R"({"sprite": {"texture": "art/hero.png"}, "animation": {}})"),
          file_of(R"({"tweens": [{"property": "transform.scale"}]})")}) {
        EXPECT_FALSE(validator->accepts(text)) << text;
        EXPECT_TRUE(refuses(text, {})) << text;
    }
}

TEST_F(Schema, DescribesAGamesOwnComponents) {
    const Json& guard = validator->schema()["definitions"]["entity"]["properties"]["guard"];
    EXPECT_EQ(guard["properties"]["health"],
              Json::parse(R"({"description": "Hit points left.", "type": "number",
                                                             "minimum": 0, "maximum": 100, "default": 0.1})"));
    EXPECT_FALSE(Validator(scene_schema()).accepts(file_of(R"({"guard": {}})")));
    EXPECT_TRUE(scene_reference(types).ends_with(R"(
### guard

Stands | watches.

| Key | Value | Default | Meaning |
|---|---|---|---|
| `health` | number from 0 to 100 | `0.1` | Hit points left. |
| `mood` | `calm`, `Angry (very)` | `calm` | How it takes a hit. |
| `post` | pair |  | Where it returns to. |
)"));
}

TEST_F(Schema, KeyInASceneIsSavedAndStillLeadsToTheSchema) {
    const auto saved_as = [&](const std::string& schema, const char* path) {
        const std::string text = file_with(R"("$schema": ")" + schema + '"');
        const Json saved = Json::parse(scene_text(parse(text), folder / path, assets));
        EXPECT_EQ(Json::parse(SceneDraft(text, folder / "level.json", assets).text(folder / path)), saved);
        return saved.at("$schema");
    };
    EXPECT_EQ(saved_as("tools/scene.schema.json", "level.json"), "tools/scene.schema.json");
    EXPECT_EQ(saved_as("tools/scene.schema.json", "art/copy.json"), "../tools/scene.schema.json");
    EXPECT_EQ(saved_as("/usr/share/scene.json", "art/copy.json"), "/usr/share/scene.json");
    EXPECT_EQ(saved_as("https://example.com/a/scene.json", "art/copy.json"),
              "https://example.com/a/scene.json");
    EXPECT_TRUE(refuses(file_with(R"("$schema": 1)"), {"level.json", "$schema", "text in quotes"}));
}

TEST_F(Schema, KeyOfAPrefabIsNotItsHosts) {
    folder.write("part.json", file_with(R"("$schema": "scene.schema.json")"));
    EXPECT_FALSE(Json::parse(text_of(parse(file_of(R"({"prefab": "part.json"})")))).contains("$schema"));
}

} // namespace
} // namespace diorama::test

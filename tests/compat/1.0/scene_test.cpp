#include "fixture.hpp"

#include <array>

namespace kept {

static_assert(counts_from(0, {Phase::update, Phase::late_update, Phase::pre_render}));
// clang-format off
static_assert(counts_from(0, {
    FieldType::boolean, FieldType::integer, FieldType::number, FieldType::angle, FieldType::choice,
    FieldType::layer, FieldType::text, FieldType::path, FieldType::pair, FieldType::size, FieldType::position,
    FieldType::vector, FieldType::color, FieldType::rect, FieldType::frame, FieldType::slice,
    FieldType::layer_range, FieldType::mask_end, FieldType::sort_key, FieldType::texture, FieldType::material,
    FieldType::entity, FieldType::points, FieldType::colors, FieldType::indices, FieldType::font,
    FieldType::interval, FieldType::number_keys, FieldType::color_keys, FieldType::layer_routes,
    FieldType::tweens, FieldType::texts}));
// clang-format on

static_assert(std::is_same_v<decltype(as_layer), const AsLayer>);

using Entities = std::vector<Entity>;

enum class Mood { calm, angry };

struct Health {
    int points = 10;
    Mood mood = Mood::calm;
    std::int32_t glow_layer = layer::effects;
    std::optional<Vec2> home = std::nullopt;
};

ComponentTypes with_health() {
    ComponentTypes types;
    types.add<Health>("health", "What it takes to fell it.",
                      {{"points", &Health::points, "Hit points left.", {0, 100}},
                       {"mood", &Health::mood, "How it takes a hit.", {"calm", "angry"}},
                       {"glow_layer", &Health::glow_layer, "Where it glows.", as_layer},
                       {"home", &Health::home, "Where it heals."}});
    return types;
}

TEST(Components, HaveTheseDefaults) {
    CHECK(SceneCamera{} == SceneCamera{.active = true,
                                       .priority = 0,
                                       .viewport = {0, 0, 1, 1},
                                       .layers = {},
                                       .background = std::nullopt,
                                       .zoom = 1,
                                       .min_zoom = std::nullopt,
                                       .max_zoom = std::nullopt,
                                       .target = {},
                                       .follow_sharpness = 0,
                                       .dead_zone = {0, 0},
                                       .look_ahead = 0,
                                       .bounds = std::nullopt,
                                       .pixel_snap = false,
                                       .projection = Projection::orthographic,
                                       .fov = degrees(60),
                                       .pitch = degrees(0),
                                       .yaw = degrees(0),
                                       .near_plane = 1,
                                       .far_plane = std::nullopt,
                                       .shake = {0, 0},
                                       .shake_rotation = degrees(0),
                                       .shake_frequency = 20,
                                       .shake_duration = 0,
                                       .shake_seed = 0,
                                       .shake_time = 0});
    CHECK(SceneMesh{} ==
          SceneMesh{.points = {}, .uvs = {}, .colors = {}, .indices = {}, .texture = {}, .style = {}});
    CHECK(Tween{} == Tween{.property = "", .keys = {}, .ease = Ease::linear, .loop = Loop::once, .time = 0});
    CHECK(TweenKey{} == TweenKey{.time = 0, .value = 0} && Tweens{} == Tweens{.list = {}});
    const SceneTileMap tiles;
    CHECK(tiles.style == Style{.layer = layer::terrain} && !tiles.shadow_height && tiles.level.empty());
    CHECK(DrawThroughOptions{}.game == Output() && DrawThroughOptions{}.post);
    CHECK(!CameraTexture{}.texture && !CameraTexture{}.camera && !Named<TextureId>{}.id);
}

TEST(Entities, FormAHierarchy) {
    const Resources resources;
    Scene first(resources);
    const Entity root = first.create("root");
    Scene scene(resources);
    scene = Scene(std::move(first));
    const Entity a = scene.create("a", root);
    const Entity b = scene.create("b", root);
    const Entity c = scene.create();
    scene.set_name(c, "c");
    scene.set_parent(c, root, b);
    CHECK(scene.size() == 4 && scene.find("c") == c && scene.name(a) == "a" && !scene.find("none"));
    CHECK(scene.parent(c) == root && scene.children() == Entities{root} &&
          scene.children(root) == Entities{a, c, b});
    scene.bring_to_front(a);
    scene.send_to_back(b);
    CHECK(scene.children(root) == Entities{b, c, a});
    scene.reorder(std::array{a, b});
    CHECK(scene.children(root) == Entities{a, c, b});
    REFUSED(scene.set_parent(root, a));

    scene.transform(root) = {.position = {10, 0}, .scale = {2, 2}};
    scene.transform(a).position = {1, 1};
    CHECK(scene.world(a).position == Vec3(12, 2) && std::as_const(scene).transform(root).scale.x == 2);
    scene.set_data(a, R"({"hp":3})");
    scene.set_enabled(b, false);
    CHECK(scene.data(a) == R"({"hp":3})" && scene.enabled(a) && !scene.enabled(b));
    scene.destroy(root);
    CHECK(!scene.contains(a) && &scene.resources() == &resources);
    REFUSED(scene.name(a));
}

TEST(Components, AreFoundByTheirTypes) {
    const Resources resources;
    Scene scene(resources);
    const Scene& fixed = scene;
    const Entity hero = scene.create();
    const Entity rock = scene.create();
    scene.add<Health>(hero).points = 3;
    scene.add(hero, Sprite{.order = 1});
    scene.add<Sprite>(rock, {.order = 2});
    CHECK(scene.get<Health>(hero).points == 3 && fixed.get<Sprite>(rock).order == 2);
    CHECK(scene.find<const Health>(hero) == fixed.find<Health>(hero) && !scene.find<Health>(rock));
    REFUSED(scene.get<Health>(rock));

    Entities visited;
    const auto visit = [&](Entity entity, const Sprite&, Health&) { visited.push_back(entity); };
    scene.each<const Sprite, Health>(visit);
    scene.set_enabled<Health>(hero, false);
    scene.each<const Sprite, Health>(visit);
    CHECK(visited == Entities{hero} && !scene.enabled<Health>(hero));
    scene.remove<Health>(hero);
    CHECK(!scene.find<Health>(hero));
}

TEST(Components, OfAGamesOwnHaveTables) {
    Canvas c;
    Scene scene = parse_scene(R"({"diorama": 1, "entities": [{"name": "a",
        "health": {"points": 3, "mood": "angry", "glow_layer": "overlay", "home": [1, 2]}}]})",
                              "a.json", c.assets, with_health());
    const Entity a = scene.find("a");
    const Health& health = scene.get<Health>(a);
    CHECK(health.points == 3 && health.mood == Mood::angry && health.glow_layer == 500 &&
          health.home == Vec2(1, 2));
    REFUSED(scene.add(a, Health{.points = 101}));

    const ComponentType& type = *scene.types().find("health");
    CHECK(type.name == "health" && type.help == "What it takes to fell it." && type.fields.size() == 4);
    CHECK(scene.types().all().back()->kind == type.kind && !type.check && !type.find("none"));
    const Field& points = *type.find("points");
    CHECK(points.name == "points" && points.help == "Hit points left." && points.type == FieldType::integer);
    CHECK(!points.optional && points.range.min == 0 && points.range.max == 100 && !points.range.exclusive);
    CHECK(type.find("home")->optional && type.find("mood")->choices.at(1) == "angry");
    CHECK(points.get(type.make().get()) == FieldValue(10.0));
    REFUSED(points.check(-1.0));

    points.set(find_component(scene, a, type), 7.0);
    CHECK(health.points == 7 && find_component(std::as_const(scene), a, type) == &health);
    Entities visited;
    each_component(scene, type, [&](Entity entity, void* /*component*/) { visited.push_back(entity); });
    set_component_enabled(scene, a, type, false);
    CHECK(visited == Entities{a} && !component_enabled(scene, a, type));
    remove_component(scene, a, type);
    CHECK(!scene.find<Health>(a));

    CHECK(mentions(scene_schema(with_health()), "glow_layer") && !mentions(scene_schema(), "glow_layer"));
    CHECK(mentions(scene_reference(with_health()), "Where it glows.") &&
          mentions(scene_reference(), "flip_x"));
}

TEST(Tables, CanCheckAWholeComponentAndDescribeTheSettings) {
    const FieldOf<Health> row("points", &Health::points, "Left.", FieldRange::above(0));
    CHECK(row.field.range.exclusive && !FieldRange::at_least(1).exclusive &&
          FieldRange::at_least(1).min == 1);
    const Field plain{.name = "a",
                      .help = "",
                      .type = FieldType::number,
                      .optional = false,
                      .range = {.min = 0, .max = 1, .exclusive = true},
                      .choices = {},
                      .get = {},
                      .set = {}};
    REFUSED(plain.check(1.0));
    CHECK(Field{}.type == FieldType::number && !Field{}.optional && std::isinf(FieldRange{}.min) &&
          std::isinf(FieldRange{}.max));

    ComponentType type = ComponentType::of<Health>("health", "", {row});
    type.check = [](const void* /*component*/, const Scene& scene, Entity entity) {
        static_cast<void>(scene.get<Sprite>(entity));
    };
    ComponentTypes types;
    types.add(type);
    REFUSED(types.add(type));
    const Resources resources;
    Scene scene(resources, types);
    REFUSED(scene.add<Health>(scene.create()));

    CHECK(view_table().find("pixel_art") && layer_table().find("parallax") && sampler_table().find("wrap_x"));
    CHECK(material_table().find("blend") && effect_table().find("scope") && tween_table().find("ease"));
    CHECK(can_be_keyed(FieldType::color) && !can_be_keyed(FieldType::text));
    CHECK(field_value(FieldType::integer, 1.7) == FieldValue(2.0));
}

TEST(Tweens, DriveAFieldByKeys) {
    CHECK(TweenValue().count == 1 && TweenValue(degrees(9)) == TweenValue(9) &&
          TweenValue(Vec3()).count == 3);
    CHECK(TweenValue(Rect(1, 1, 1, 1)) == TweenValue(colors::white) && TweenValue(Vec2(1, 2)).parts[1] == 2);
    const Resources resources;
    Scene scene(resources);
    const Entity mover = scene.create();
    const Tween& tween =
        scene
            .add(mover,
                 Tweens{{{.property = "transform.position", .keys = {{0, Vec2(0, 0)}, {2, Vec2(8, 4)}}}}})
            .list[0];
    scene.step(1);
    CHECK(scene.transform(mover).position == Vec3(4, 2) && tween.value() == Vec2(4, 2) && !tween.finished());
    scene.advance_to(3);
    CHECK(scene.transform(mover).position == Vec3(8, 4) && tween.finished() && scene.time() == 3);
    REFUSED(scene.advance_to(1, {.size = {16, 16}}));
}

TEST(Scenes, RunSystemsInTheirPhasesAndBlendBetweenSteps) {
    Canvas c;
    Scene scene(c.resources);
    const Entity mover = scene.create();
    scene.add(mover, Sprite{.size = {8, 8}, .pivot = {0, 0}});
    std::string ran;
    const Scene::System slide = [&](Scene& moved, double dt) {
        moved.transform(mover).position.x += 8 * dt;
        ran += 'u';
    };
    scene.add_system(Phase::pre_render, [&](Scene&, double) { ran += 'r'; });
    scene.add_system(Phase::late_update, [&](Scene&, double) { ran += 'l'; });
    scene.add_system(Phase::update, slide);
    scene.step(1, 0.5);
    scene.draw(c.frame);
    CHECK(scene.entities(pick(c.frame, {12, 4})) == Entities{mover} && c.frame.time() == 1);
    CHECK(c.shows(clear, white, clear, clear) && ran == "ulr");
    scene.draw(c.frame, 0);
    CHECK(c.shows(white, clear, clear, clear));
    scene.teleport(mover);
    scene.draw(c.frame, 0);
    CHECK(c.shows(clear, white, clear, clear));
}

TEST(Scenes, GiveTheFrameTheirSettings) {
    Canvas c;
    Scene scene(c.resources);
    const Scene& fixed = scene;
    scene.view().background = {0, 1, 0};
    scene.layers()[layer::decals].visible = false;
    scene.ambient() = {1, 0, 0};
    scene.effects()[layer::entities] = {.passes = {{Shader::built_in("invert")}}};
    scene.draw(c.frame);
    CHECK(c.shows(magenta) && c.frame.view() == fixed.view() && c.frame.layers() == fixed.layers());
    CHECK(c.frame.ambient() == fixed.ambient() && fixed.effects().size() == 1);
    scene.post().push_back({Shader::built_in("invert")});
    scene.draw(c.frame);
    CHECK(c.shows(green) && fixed.post().size() == 1);
    draw_through(scene, c.frame, {.game = {.size = {16, 16}}, .post = false});
    CHECK(c.shows(magenta));

    scene.set_texture("art", c.art);
    scene.set_material("glow", Blend::additive);
    CHECK(scene.texture("art") == c.art && scene.material("glow") == scene.material("additive"));
    const Named<TextureId> art{.name = "art", .id = c.art};
    CHECK(scene.textures()[0].name == art.name && scene.textures()[0].id == art.id &&
          scene.materials()[0].name == "glow");
    REFUSED(scene.texture("none"));
}

TEST(SceneCameras, FollowATargetAndFillTextures) {
    Canvas c;
    Scene scene(c.resources);
    const Entity far_away = scene.create();
    scene.transform(far_away).position = {500, 500};
    scene.add<Still>(far_away);
    scene.add(far_away, SceneTileMap{.map = c.assets.tile_map(files / "map.tmx"),
                                     .file = {},
                                     .layers = {},
                                     .style = {},
                                     .level = {},
                                     .shadow_layers = {},
                                     .shadow_height = {},
                                     .casters = {}});
    const Entity target = scene.create({}, far_away);
    scene.transform(target).position = {8, 8};
    const Entity eye = scene.create();
    auto& camera = scene.add(eye, SceneCamera{.target = target});
    scene.step(0.1);
    scene.draw(c.frame);
    CHECK(c.shows(red, green, blue, red) && camera_of(scene, eye).position == Vec2(508, 508));
    c.frame.set_camera({.position = {516, 508}});
    draw_through(scene, c.frame);
    CHECK(c.shows(green, clear, red, clear));

    camera.active = false;
    const TextureId screen = c.resources.add_texture(Image({16, 16}));
    scene.camera_textures().push_back({.texture = screen, .camera = eye});
    scene.add(scene.create(), Sprite{.texture = screen, .pivot = {0, 0}, .flip_x = true});
    scene.draw(c.frame);
    CHECK(c.shows(green, red, red, blue) && std::as_const(scene).camera_textures().size() == 1);
    camera.start_shake(3, 0.5);
    CHECK(camera.shake == Vec2(3, 3) && camera.shake_duration == 0.5 && camera.shake_time == 0);
}

} // namespace kept

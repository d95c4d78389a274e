#include "fixture.hpp"

namespace kept {

Image picture_of(Scene& scene) {
    Frame frame(scene.resources(), {.size = {240, 144}});
    scene.advance_to(0.5, frame.output());
    scene.draw(frame);
    return Renderer({.threads = 1}).render(frame);
}

class SceneFiles : public testing::TestWithParam<const char*> {};

/// The picture beside each scene is what this release drew. Rounding may change, and a pixel in a
/// thousand may change more.
TEST_P(SceneFiles, LoadDrawAndSurviveSaving) {
    const std::string name = GetParam();
    Resources resources;
    Assets assets(resources, [](Severity, std::string_view line) { ADD_FAILURE() << line; });
    Scene scene = load_scene(scenes / (name + ".json"), assets);
    const Folder folder;
    const fs::path saved = folder.path / "saved.json";
    save_scene(scene, saved, assets);
    Scene again = load_scene(saved, assets);
    EXPECT_EQ(scene_text(again, saved, assets), read_file(saved));

    const Image picture = picture_of(scene);
    EXPECT_LE(compare(picture, load_image(scenes / (name + ".png")), 2).pixels, picture.size().area() / 1000);
    CHECK(picture_of(again) == picture);
}

INSTANTIATE_TEST_SUITE_P(Format1, SceneFiles,
                         testing::Values("sprites", "order", "drawables", "styles", "lights", "cameras",
                                         "tweens", "shaders", "prefab"),
                         [](const auto& test) { return std::string(test.param); });

/// A scene file, whose keys are compared with the members that they are named for.
struct Loaded {
    explicit Loaded(const char* name) : scene(load_scene(scenes / name, c.assets)) {}

    template <class T>
    const T& get(const char* entity) const {
        return scene.get<T>(scene.find(entity));
    }

    /// For a component with no ==.
    template <class T>
    bool has(const char* entity, const char* table, const T& expected) const {
        return std::ranges::all_of(scene.types().find(table)->fields, [&](const Field& field) {
            return field.get(&get<T>(entity)) == field.get(&expected);
        });
    }

    Canvas c;
    const Scene scene;
};

TEST(Keys, OfSpritesAreTheirMembers) {
    const Loaded file("sprites.json");
    const Scene& scene = file.scene;
    CHECK(scene.view() == View{.size = {96, 64},
                               .scale = ScaleMode::fit,
                               .integer = true,
                               .pixel_art = true,
                               .background = Color::rgb(0x202040),
                               .bars = Color::rgb(0x402020)});
    const TextureId art = scene.texture("art");
    CHECK(file.c.resources.sampler(scene.texture("mixed")) ==
          Sampler(Filter::mipmap, Filter::nearest, Wrap::repeat, Wrap::mirror));
    CHECK(file.get<Transform>("tiled") ==
          Transform{.position = {20, 16, 1}, .rotation = degrees(10), .scale = {1, 0.75}});
    CHECK(file.get<Sprite>("tiled") == Sprite{.texture = art,
                                              .frame = {0, 4, 16, 12},
                                              .frame_origin = FrameOrigin::bottom_left,
                                              .size = {30, 28},
                                              .pivot = {0.5, 0.4},
                                              .flip_x = true,
                                              .tile_size = {12, 10},
                                              .tile_spacing = {2, 1}});
    CHECK(file.get<Sprite>("scrolled") == Sprite{.texture = scene.texture("mixed"),
                                                 .flip_y = true,
                                                 .uv_offset = {0.25, 0},
                                                 .uv_scale = {1.5, 2}});
    CHECK(file.get<Sprite>("sliced") ==
          Sprite{.texture = art, .size = {28, 20}, .slice = {2, 3, 4, 5}, .slice_fill = SliceFill::tile});
    CHECK(file.get<Animation>("grid") == Animation{.frame_size = {4, 3},
                                                   .row = 1,
                                                   .first = 2,
                                                   .frames = 3,
                                                   .margin = 1,
                                                   .spacing = 1,
                                                   .duration = 2,
                                                   .speed = 3,
                                                   .loop = Loop::ping_pong});
    CHECK(file.get<Animation>("held") == Animation{.clip = "walk", .loop = Loop::once, .playing = false});
    CHECK(file.get<HitArea>("tiled") ==
          HitArea{.type = HitAreaType::circle, .size = {9, 8}, .pivot = {0, 1}});
    CHECK(scene.data(scene.find("tiled")).find("\"hp\"") != std::string_view::npos &&
          !scene.enabled(scene.find("hidden")));
}

TEST(Keys, OfDrawablesAreTheirMembers) {
    const Loaded file("drawables.json");
    const TextureId art = file.scene.texture("art");
    CHECK(file.get<Shape>("badge") == Shape{.type = ShapeType::rounded_rect,
                                            .size = {16, 12},
                                            .pivot = {0, 0},
                                            .corner_radius = 4,
                                            .fill_color = {1, 0, 0},
                                            .stroke = 2,
                                            .stroke_color = {1, 1, 0}});
    CHECK(file.get<SceneMesh>("sail") == SceneMesh{.points = {{0, 0}, {16, 0}, {0, 16}},
                                                   .uvs = {{0, 0}, {1, 0}, {0, 1}},
                                                   .colors = {{1, 1, 1}, {1, 1, 0}, {0, 1, 1}},
                                                   .indices = {2, 1, 0},
                                                   .texture = art});
    CHECK(file.has("comet", "trail",
                   Trail{.time = 0.75,
                         .min_distance = 2,
                         .start_width = 8,
                         .end_width = 3,
                         .start_color = {1, 1, 0},
                         .end_color = {0, 1, 1},
                         .texture = art}));
    CHECK(file.has("label", "text",
                   Text{.text = "one two",
                        .font_size = 12,
                        .scale = 0.75,
                        .align = TextAlign::center,
                        .spacing = 1,
                        .line_spacing = -2,
                        .wrap_width = 30}));
    CHECK(file.has("fountain", "particles",
                   Particles{.texture = art,
                             .frame = {0, 0, 16, 12},
                             .rate = 20,
                             .bursts = {{0.25, 4}},
                             .max = 50,
                             .duration = 2,
                             .loop = false,
                             .prewarm = 0.125,
                             .seed = 7,
                             .emitter = EmitterType::circle,
                             .emitter_size = {6, 4},
                             .local = true,
                             .lifetime = {0.5, 1},
                             .speed = {20, 30},
                             .direction = {-120, -60},
                             .rotation = {0, 45},
                             .spin = 90,
                             .scale = {1, 1.5},
                             .gravity = {0, 40},
                             .drag = 0.5,
                             .size = {3, 2},
                             .align = true,
                             .size_over_life = {{0, 1}, {1, 2}},
                             .color_over_life = {{0, {1, 1, 1}}, {1, {1, 1, 0}}},
                             .frame_size = {4, 3},
                             .row = 1,
                             .first = 2,
                             .frames = 3,
                             .margin = 1,
                             .spacing = 1,
                             .frame_rate = 6,
                             .random_frame = true}));
    const auto& room = file.get<SceneTileMap>("room");
    CHECK(room.layers == std::vector<LayerRoute>{{"Walls", layer::overlay}} && room.shadow_height == 9.0);
    CHECK(room.shadow_layers.at(0) == "Walls" && file.get<SceneTileMap>("cave").map.info().name == "Cave");
}

TEST(Keys, OfOrderAndStyleAreTheirMembers) {
    const Loaded styles("styles.json");
    const Style style{.color = {1, 1, 0},
                      .layer = 310,
                      .order = 2,
                      .material = Blend::additive,
                      .custom = {1, 2, 3, 4},
                      .space = Space::world,
                      .parallax = {0.5, 1},
                      .lit = false,
                      .masked = Masked::inside,
                      .sort_offset = {5, 6},
                      .sort_key = 7};
    CHECK(styles.get<Sprite>("sprite").style() == style && styles.get<Shape>("shape").style == style);
    CHECK(styles.get<SceneMesh>("mesh").style == style && styles.get<Text>("text").style == style);
    CHECK(styles.get<Trail>("trail").style == style && styles.get<Particles>("particles").style == style);
    CHECK(styles.get<SceneTileMap>("tilemap").style == style);

    const Loaded order("order.json");
    CHECK(order.scene.layers()["hills"] ==
          Layer{.lit = false, .parallax = {0.5, 1}, .parallax_origin = {8, 4}, .sort = Sort::y});
    CHECK(order.get<Group>("stack") == Group{.layer = layer::decals, .order = 3, .sort = Sort::isometric});
    CHECK(order.get<Mask>("hole") ==
          Mask{.alpha_cutoff = 0.5, .until = MaskEnd{layer::effects, 9}, .combine = MaskCombine::unite});
}

TEST(Keys, OfLightsCamerasAndShadersAreTheirMembers) {
    const Loaded lights("lights.json");
    CHECK(lights.get<Light>("torch") == Light{.type = LightType::spot,
                                              .color = {1, 1, 0},
                                              .intensity = 1.5,
                                              .radius = 70,
                                              .inner = 0.25,
                                              .falloff = 1,
                                              .height = 20,
                                              .cone = degrees(100),
                                              .inner_cone = degrees(30),
                                              .cookie = lights.scene.texture("cookie"),
                                              .layers = {0, layer::entities},
                                              .softness = 2});
    CHECK(lights.get<Light>("sun").elevation == degrees(30) && !lights.get<Light>("sun").shadows);
    CHECK(lights.get<Caster>("crate") == Caster{.size = {6, 4}, .pivot = {0.5, 1}, .height = 10});

    const Loaded cameras("cameras.json");
    CHECK(cameras.get<SceneCamera>("chase") == SceneCamera{.priority = 1,
                                                           .viewport = {0, 0, 0.5, 1},
                                                           .layers = {0, 400},
                                                           .background = {0, 0, 0},
                                                           .zoom = 1.5,
                                                           .min_zoom = 0.5,
                                                           .max_zoom = 4,
                                                           .target = cameras.scene.find("runner"),
                                                           .follow_sharpness = 6,
                                                           .dead_zone = {4, 2},
                                                           .look_ahead = 0.25,
                                                           .bounds = {-60, -50, 120, 100},
                                                           .pixel_snap = true,
                                                           .shake = {2, 1},
                                                           .shake_rotation = degrees(3),
                                                           .shake_frequency = 10,
                                                           .shake_duration = 5,
                                                           .shake_seed = 8});
    CHECK(cameras.get<SceneCamera>("tilted") == SceneCamera{.viewport = {0.5, 0, 0.5, 1},
                                                            .projection = Projection::perspective,
                                                            .fov = degrees(50),
                                                            .pitch = degrees(40),
                                                            .yaw = degrees(10),
                                                            .near_plane = 2,
                                                            .far_plane = 900});

    const Loaded shaders("shaders.json");
    const Material& cut = shaders.c.resources.material(shaders.scene.material("cut"));
    CHECK(cut == Material{.blend = Blend::opaque, .alpha_cutoff = 0.25} &&
          !shaders.scene.post().back().enabled);
    const Loaded tweens("tweens.json");
    CHECK(tweens.get<Tweens>("pulse").list.at(0) ==
          Tween{.property = "sprite.color",
                .keys = {{0, Color(1, 0, 0)}, {0.375, Color(0, 0, 1)}},
                .ease = Ease::in_out_quad,
                .loop = Loop::ping_pong});
    const std::vector<Entity> bars = tweens.scene.children();
    for (int i = 0; i <= static_cast<int>(Ease::in_out_bounce); ++i) {
        CHECK(tweens.scene.get<Tweens>(bars.at(i)).list.at(0).ease == static_cast<Ease>(i));
    }
}

} // namespace kept

#include "fixture.hpp"

#include <array>

namespace kept {

static_assert(counts_from(0, {ScaleMode::fit, ScaleMode::expand, ScaleMode::crop, ScaleMode::fixed_width,
                              ScaleMode::fixed_height, ScaleMode::none}));
static_assert(counts_from(0, {Projection::orthographic, Projection::perspective}));
static_assert(counts_from(0, {LightType::point, LightType::spot, LightType::directional}));
static_assert(counts_from(0, {CasterType::box, CasterType::circle, CasterType::polygon, CasterType::sprite}));
static_assert(counts_from(0, {EffectScope::below, EffectScope::layer}));
static_assert(counts_from(0, {HitAreaType::rect, HitAreaType::circle, HitAreaType::polygon}));
static_assert(counts_from(0, {PickBy::box, PickBy::alpha}));
static_assert(counts_from(0, {Backend::automatic, Backend::cpu, Backend::vulkan, Backend::null}));
static_assert(counts_from(0, {PixelFormat::rgba, PixelFormat::bgra}));
static_assert(counts_from(0, {DebugView::none, DebugView::overdraw, DebugView::batches, DebugView::light,
                              DebugView::normals, DebugView::casters}));
using UniformKind = DeclaredUniform::Kind;
static_assert(counts_from(0, {UniformKind::number, UniformKind::integer, UniformKind::boolean,
                              UniformKind::texture}));

TEST(Views, AndCamerasHaveTheseDefaults) {
    CHECK(Output{} == Output{.size = {1280, 720}, .scale = 1, .region = std::nullopt});
    CHECK(Output{}.drawn() == PixelRect{0, 0, 1280, 720} &&
          Output{.region = {1, 2, 3, 4}}.drawn().width == 3);
    CHECK(View{} == View{.size = {0, 0},
                         .scale = ScaleMode::fit,
                         .integer = false,
                         .pixel_art = false,
                         .background = colors::transparent,
                         .bars = colors::black,
                         .y_up = false});
    CHECK(LayerRange{} == LayerRange{.from = -2147483647 - 1, .to = 2147483647});
    CHECK(LayerRange{1, 2}.contains(2) && !LayerRange{1, 2}.contains(3));
    CHECK(Camera{} == Camera{.position = {0, 0},
                             .rotation = degrees(0),
                             .zoom = 1,
                             .priority = 0,
                             .viewport = {0, 0, 1, 1},
                             .layers = {},
                             .background = std::nullopt,
                             .pixel_snap = false,
                             .projection = Projection::orthographic,
                             .fov = degrees(60),
                             .pitch = degrees(0),
                             .yaw = degrees(0),
                             .near_plane = 1,
                             .far_plane = std::nullopt});
    validate(Camera{});
    REFUSED(validate(Camera{.zoom = 0}));
}

TEST(Viewports, ConvertBetweenTheThreeSpaces) {
    const View view{.size = {100, 50}};
    const Viewport port({.size = {200, 200}}, view, Camera{.position = {10, 20}, .zoom = 5});
    CHECK(port.scale() == 2 && port.view_size() == Vec2(100, 50) && port.view() == view);
    CHECK(port.view_pixels() == PixelRect{0, 50, 200, 100} && port.pixels() == port.view_pixels());
    CHECK(port.view_to_screen({1, 1}) == Vec2(2, 52) && port.screen_to_view({2, 52}) == Vec2(1, 1));
    CHECK(about(*port.world_to_view({11, 20}), {55, 25}) && about(*port.view_to_world({55, 25}), {11, 20}));
    CHECK(about(*port.world_to_screen({11, 20}), {110, 100}) &&
          about(*port.screen_to_world({110, 100}), {11, 20}));
    CHECK(port.view_to_world({}, 3) == port.screen_to_world({0, 50}, 3));
    CHECK(about(port.visible_bounds().min(), {0, 15}) && about(port.visible_bounds(3).size(), {20, 10}));
    CHECK(port.with_parallax({0.5, 0.5}).camera()->position == Vec2(5, 10));
    CHECK(port.with_parallax({0, 0}, {1, 2}).camera()->position == Vec2(1, 2));
    CHECK(!Viewport({}, view).camera());
}

TEST(Frames, KeepTheirSettingsWhenCleared) {
    Canvas c;
    Frame usual(c.resources);
    CHECK(usual.output() == Output() && usual.view() == View() && usual.cameras().empty());
    CHECK(usual.ambient() == colors::white && usual.time() == 0 && usual.threads() == 1);
    usual.set_threads(2);
    CHECK(usual.threads() == 2);
    usual = Frame(c.resources, {.size = {8, 8}}, {.y_up = true});
    c.frame = Frame(std::move(usual));
    CHECK(c.frame.view().y_up);

    c.frame.set_output({.size = {16, 16}});
    c.frame.set_view({.size = {8, 4}, .background = {1, 0, 0}, .bars = {0, 0, 1}});
    c.frame.set_time(2);
    CHECK(c.shows(red, red, blue, blue) && c.frame.time() == 2 && c.frame.output().size == Size{16, 16});

    c.frame.set_view({});
    c.frame.set_camera({.position = {100, 100}, .zoom = 2});
    CHECK(c.frame.visible({99, 99, 1, 1}) && !c.frame.visible({0, 0, 1, 1}));
    CHECK(c.frame.visible({0, 0, 1, 1}, {.space = Space::screen}));
    c.frame.draw({.texture = c.art, .position = {100, 100}});
    CHECK(c.shows_art());

    const std::array split{Camera{.viewport = {0, 0, 0.5, 1}, .background = {1, 0, 0}},
                           Camera{.priority = 1, .viewport = {0.5, 0, 0.5, 1}, .background = {0, 1, 0}}};
    c.frame.set_cameras(split);
    CHECK(c.shows(red, green, red, green) && c.frame.cameras().size() == 2);
    CHECK(c.frame.viewport().camera() == split[0] && c.frame.viewport_at({12, 4}).camera() == split[1]);
}

TEST(Lights, AddToTheAmbientUnlessACasterIsInTheWay) {
    CHECK(Light{} == Light{.type = LightType::point,
                           .color = colors::white,
                           .intensity = 1,
                           .radius = 200,
                           .inner = 0,
                           .falloff = 2,
                           .height = 64,
                           .cone = degrees(60),
                           .inner_cone = degrees(0),
                           .elevation = degrees(45),
                           .cookie = {},
                           .layers = {},
                           .shadows = true,
                           .softness = 0});
    CHECK(Caster{} == Caster{.type = CasterType::box,
                             .size = std::nullopt,
                             .pivot = std::nullopt,
                             .points = {},
                             .height = std::nullopt,
                             .sprite = std::nullopt});
    CHECK(PlacedCaster{}.caster == Caster() && PlacedCaster{}.place == Affine() && CasterSet().edges() == 0);
    REFUSED(validate(Light{.radius = -1}));
    REFUSED(validate(Caster{.height = -1}));

    Canvas c;
    c.frame.set_ambient(colors::black);
    const auto right_half_is = [&](Pixel right) {
        c.frame.draw_rect({0, 0, 16, 16});
        c.frame.add_light({.color = {1, 0, 0}, .inner = 0.5}, {0, 8});
        return c.shows(red, right, red, right);
    };
    CHECK(right_half_is(red));
    const Caster wall{.size = {2, 100}};
    c.frame.add_caster(wall, {8, 8});
    CHECK(right_half_is(black));

    const std::array placed{PlacedCaster{.caster = wall, .place = {8, 8}}};
    const CasterSet set(c.resources, placed);
    c.frame.add_caster(set);
    CHECK(right_half_is(black) && set.edges() == 4);
    const std::vector<std::vector<Vec2>> loops{{{0, -50}, {2, -50}, {2, 50}, {0, 50}}};
    c.frame.add_caster(CasterSet(loops), {7, 0});
    CHECK(right_half_is(black));
    c.frame.add_caster(CasterSet(loops, 1), {7, 0});
    CHECK(right_half_is(red));
}

TEST(Uniforms, HoldValuesByName) {
    Uniforms uniforms{{"amount", 0.5}, {"on", true}, {"tint", colors::black}};
    const std::array pairs{Vec2(1, 2), Vec2(3, 4)};
    uniforms.set("spots", pairs);
    uniforms.set("shift", Vec2(1, 2));
    uniforms.set("lift", Vec3(1, 2, 3));
    uniforms.set("four", UniformValue(Vec4(1, 2, 3, 4)));
    uniforms.set("other", TextureId{1, 1});
    uniforms.remove("on");
    using Entry = Uniforms::Entry;
    CHECK(Entry{} == Entry{.name = "", .numbers = {}, .width = 1, .colors = false, .texture = {}});
    CHECK(uniforms.entries().size() == 7 &&
          uniforms.entries()[0] == Entry{.name = "amount", .numbers = {0.5}});
    CHECK(*uniforms.find("spots") == Entry{.name = "spots", .numbers = {1, 2, 3, 4}, .width = 2});
    CHECK(uniforms.find("tint")->colors && uniforms.find("lift")->width == 3 &&
          uniforms.find("four")->width == 4);
    CHECK(uniforms.find("other")->texture == TextureId{1, 1} && !uniforms.find("on") &&
          uniforms != Uniforms());
}

TEST(Shaders, ComeFromTextFilesAndNames) {
    const ShaderOrigin usual;
    CHECK(usual.file.empty() && !usual.include && usual.log && ShaderOrigin::Included{}.text.empty());
    const DeclaredUniform plain;
    CHECK(plain.kind == UniformKind::number && plain.width == 1 && plain.count == 1 && plain.initial.empty());

    const auto include = [](const fs::path& folder, std::string_view name) {
        return ShaderOrigin::Included{.file = folder / name, .text = read_file(files / name)};
    };
    Shader shader =
        Shader::compile(read_file(files / "paint.glsl"), {.file = "a.glsl", .include = include, .log = {}});
    CHECK(shader && !Shader() && !shader.is_built_in() && shader.name() == "a.glsl" &&
          shader.files().size() == 2);
    CHECK(Shader::compile(shader.compiled()) == shader);
    const std::vector<DeclaredUniform> declared = shader.uniforms();
    const DeclaredUniform tint{
        .name = "tint", .kind = UniformKind::number, .width = 4, .count = 1, .initial = {1, 0, 1, 1}};
    const auto found = std::ranges::find(declared, tint.name, &DeclaredUniform::name);
    CHECK(found != declared.end() && found->width == tint.width && found->initial == tint.initial);
    CHECK(declared.back().kind == UniformKind::texture);
    REFUSED(Shader::compile("vec4 effect("));

    const Shader copy = shader;
    shader.replace(Shader::built_in("Invert"));
    CHECK(copy == Shader::built_in("invert") && Shader::built_in("invert").is_built_in());
    CHECK(std::ranges::count(Shader::built_in_names(), "outline") == 1);
}

TEST(Materials, RunSourceAndWhatThisReleaseCompiledAlike) {
    CHECK(Material{} == Material{.blend = Blend::alpha, .alpha_cutoff = 0.5, .shader = {}, .uniforms = {}});
    for (const Shader& shader :
         {Shader::load(files / "paint.glsl"), Shader::load(files / "paint.spv", Log())}) {
        Canvas c;
        const MaterialId paint = c.resources.add_material({.shader = shader});
        const Sprite sprite{.texture = c.art, .position = {8, 8}, .material = paint};
        c.frame.draw(sprite);
        CHECK(c.shows(magenta) && c.resources.material(paint).shader == shader);
        c.resources.set_uniform(paint, "amount", 0);
        c.frame.draw(sprite);
        CHECK(c.shows_art());
        c.resources.set_material(paint,
                                 {.shader = shader, .uniforms = {{"tint", Color(1, 0, 0)}, {"swap", true}}});
        c.frame.draw(sprite);
        CHECK(c.shows(blue));
        c.frame.draw({.material = paint, .custom = {0, 1, 1, 0}});
        CHECK(c.shows(white));
        REFUSED(c.resources.set_uniform(paint, "none", 1));
        c.resources.destroy(paint);
        CHECK(!c.resources.contains(paint) && c.resources.contains(Blend::additive));
    }
}

TEST(Effects, RunOverLayersAndTheFinishedPicture) {
    CHECK(EffectPass{} == EffectPass{.shader = {}, .uniforms = {}, .enabled = true});
    CHECK(Effect{} == Effect{.passes = {}, .uniforms = {}, .scope = EffectScope::below});
    Canvas c;
    const Shader invert = Shader::built_in("invert");
    c.frame.draw_rect({0, 0, 16, 16}, {.layer = layer::terrain});
    c.frame.draw_rect({0, 0, 8, 16}, {.color = {0, 1, 0}});
    c.frame.set_effect(layer::entities,
                       {.passes = {{invert}}, .uniforms = {{"strength", 1}}, .scope = EffectScope::layer});
    CHECK(c.shows(magenta, white, magenta, white));
    c.frame.draw({.color = {0, 1, 0}});
    c.frame.add_post({.shader = invert});
    c.frame.add_post({.shader = invert, .enabled = false});
    CHECK(c.shows(magenta));
}

TEST(Targets, StandInForATexture) {
    Canvas c;
    const TextureId target = c.resources.add_texture(Image({16, 16}, black));
    const Sprite shown{.texture = target, .pivot = {0, 0}, .space = Space::screen};
    c.frame.add_target(target).draw({.texture = c.art, .pivot = {0, 0}});
    c.frame.draw(shown);
    CHECK(c.shows_art());
    c.frame.add_target(target, {.background = {1, 0, 0}});
    c.frame.draw(shown);
    CHECK(c.shows(red));
    c.frame.add_camera_target(target, {.position = {500, 500}});
    c.frame.draw({.texture = c.art, .position = {500, 500}});
    c.frame.draw(shown);
    CHECK(c.shows_art());

    c.frame.draw({.color = {0, 0, 1}});
    c.renderer.draw(c.frame, c.resources, target);
    c.frame.clear();
    c.frame.draw(shown);
    CHECK(c.shows(blue));
}

TEST(Picking, FindsTagsTopmostFirst) {
    CHECK(HitArea{} ==
          HitArea{.type = HitAreaType::rect, .size = {100, 100}, .pivot = {0.5, 0.5}, .points = {}});
    const HitArea disc{.type = HitAreaType::circle, .size = {4, 4}};
    CHECK(contains(disc, {1, 1}) && !contains(disc, {1.9, 1.9}) && contains(disc, {9, 9}, {8, 8}));
    const std::vector<Vec2> triangle{{0, 0}, {4, 0}, {0, 4}};
    CHECK(contains(triangle, {1, 1}) && !contains(triangle, {3, 3}));

    Canvas c;
    c.frame.set_tag(1);
    c.frame.add_hit_area({});
    c.frame.set_tag(2);
    c.frame.draw({.texture = c.resources.add_texture(Image({16, 16}, clear)), .pivot = {0, 0}});
    c.frame.set_tag(3);
    c.frame.add_hit_area(disc, {12, 12}, {.layer = layer::terrain});
    using Tags = std::vector<std::uint64_t>;
    CHECK(pick(c.frame, {4, 4}) == Tags{2, 1} && pick(c.frame, {12, 12}, PickBy::alpha) == Tags{1, 3});
}

TEST(Renderers, HaveTheseDefaults) {
    const RendererOptions usual;
    CHECK(usual.backend == Backend::cpu && usual.threads == 0 && usual.simd == "best" && !usual.surface);
    CHECK(usual.vsync && !usual.validate && usual.log && Renderer().backend() == Backend::cpu);
    CHECK(VulkanSurface{}.extensions.empty() && !VulkanSurface{}.create);
    const PixelBuffer buffer;
    CHECK(!buffer.pixels && buffer.size.empty() && buffer.pitch == 0 && buffer.format == PixelFormat::rgba);
    CHECK(to_string(Backend::automatic) == "auto" && to_string(Backend::cpu) == "cpu");
    CHECK(to_string(Backend::vulkan) == "vulkan" && to_string(Backend::null) == "null");
    REFUSED(Renderer({.backend = Backend::vulkan,
                      .surface = VulkanSurface{.extensions = {"VK_none"},
                                               .create = [](void*) { return std::uint64_t{0}; }}}));
}

TEST(Renderers, FillTheirOwnPictureOrTheCallersMemory) {
    Canvas c;
    Renderer reference({.backend = Backend::cpu,
                        .threads = 2,
                        .simd = "scalar",
                        .surface = std::nullopt,
                        .vsync = false,
                        .validate = false,
                        .log = {}});
    c.renderer = Renderer(std::move(reference));
    CHECK(c.renderer.device() == "scalar" && c.renderer.threads() == 1);
    CHECK(Renderer::instruction_sets().back() == "scalar");
    c.frame.draw({.texture = c.art, .pivot = {0, 0}});
    c.renderer.set_vsync(true);
    c.renderer.draw(c.frame);
    c.renderer.finish();
    CHECK(c.renderer.read() == load_image(files / "art.png"));

    Image memory({20, 16});
    c.renderer.draw(
        c.frame,
        {.pixels = memory.pixels().data(), .size = {16, 16}, .pitch = 80, .format = PixelFormat::bgra});
    CHECK(memory(4, 4) == blue && memory(4, 12) == red && memory(18, 4) == clear);
    c.frame.set_output({.size = {16, 16}, .region = {8, 0, 8, 8}});
    CHECK(c.renderer.render(c.frame) == Image({8, 8}, green));
    c.renderer.set_debug_view(DebugView::light);
    CHECK(c.renderer.render(c.frame) == Image({8, 8}, white));
}

TEST(Renderers, CountWhatTheyDrew) {
    Canvas c;
    Renderer counter({.backend = Backend::null});
    c.frame.draw({.texture = c.art, .layer = 7});
    c.frame.draw({.material = Blend::multiply});
    c.frame.draw({.position = {999, 0}});
    CHECK(counter.render(c.frame)(0, 0) == clear && counter.device().empty());
    const Stats& stats = counter.stats();
    const Stats expected{.sprites = 2,
                         .culled = 1,
                         .batches = 2,
                         .passes = 1,
                         .plan_ms = 0,
                         .draw_ms = 0,
                         .gpu_ms = 0,
                         .texture_bytes = c.resources.texture_bytes(),
                         .uploaded_bytes = 0,
                         .streamed_bytes = 0};
    for (const auto count : {&Stats::sprites, &Stats::culled, &Stats::batches, &Stats::passes,
                             &Stats::texture_bytes, &Stats::uploaded_bytes, &Stats::streamed_bytes}) {
        CHECK(stats.*count == expected.*count && Stats{}.*count == 0);
    }
    CHECK(Stats{}.plan_ms == 0 && Stats{}.draw_ms == 0 && stats.gpu_ms == 0);
    const BatchInfo first{.draws = 1, .layer = 7, .ended = "material"};
    const BatchInfo& found = counter.batches().front();
    CHECK(found.draws == first.draws && found.layer == first.layer && !found.ended.empty());
    CHECK(BatchInfo{}.draws == 0 && BatchInfo{}.layer == 0 && BatchInfo{}.ended.empty());
}

} // namespace kept

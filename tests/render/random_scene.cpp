#include "random_scene.hpp"

#include "stage.hpp"

#include <diorama/draw/caster.hpp>
#include <diorama/draw/light.hpp>
#include <diorama/draw/ribbon.hpp>
#include <diorama/draw/shape.hpp>
#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/tile_grid.hpp>
#include <diorama/scene/scene.hpp>
#include <diorama/scene/still.hpp>

namespace diorama::test {

Material random_shaded_material(Dice& dice, TextureId other) {
    const auto load = [](const std::string& name) {
        return Shader::load(DIORAMA_SOURCE_DIR "/tests/render/shaders/" + name + ".glsl");
    };
    static const std::array shaders{load("smear"), load("rings"), load("slopes")};
    const int which = dice.whole(0, 2);
    Material material{.blend = dice.among({Blend::alpha, Blend::alpha, Blend::additive, Blend::opaque}),
                      .shader = shaders[which]};
    if (which == 0) {
        material.uniforms = {{"taps", dice.whole(1, 3)},
                             {"stride", dice.among({Vec2(1, 0), Vec2(0, -1), dice.point(-3, 3)})},
                             {"other", other}};
    }
    return material;
}

RandomScene::RandomScene(Resources& resources, int seed) : resources_(resources), dice_(seed) {
    choose_settings();
    add_textures(resources);
    materials_ = {
        Blend::alpha,    Blend::alpha,    Blend::alpha,  Blend::alpha,
        Blend::additive, Blend::multiply, Blend::opaque, resources.add_material({Blend::opaque, 0.3F})};
    for (int i = 0; is_shaded(seed) && i < 4; ++i) {
        materials_[i] = resources.add_material(random_shaded_material(dice_, textures_[dice_.whole(1, 8)]));
    }
    add_calls(dice_.whole(20, 60), 2);
    if (is_lit(seed)) {
        add_lights(resources);
    }
    // First, so that the rest shows over their hundreds of sprites, and sets what a Scene has reset.
    if (seed % 5 >= 3) {
        calls_.insert(calls_.begin(), seed % 5 == 3 ? crowd() : still());
    }
}

Frame RandomScene::blank_frame() const {
    Frame frame(resources_, output_, view_);
    frame.layers() = layers_;
    frame.set_cameras(cameras_);
    return frame;
}

void RandomScene::draw(Frame& frame) const {
    for (const Call& call : calls_) {
        call(frame);
    }
}

void RandomScene::choose_settings() {
    output_.size = {dice_.whole(129, 200), dice_.whole(70, 140)};
    if (dice_.one_in(2)) {
        view_ = {.size = {dice_.whole(50, 120), dice_.whole(40, 90)},
                 .scale = static_cast<ScaleMode>(dice_.whole(0, 5)),
                 .integer = dice_.one_in(3),
                 .pixel_art = dice_.one_in(2),
                 .bars = dice_.color()};
    }
    view_.background = dice_.among({colors::transparent, dice_.color(), dice_.color().with_alpha(1)});
    view_.y_up = dice_.one_in(4);
    for (int index = 0; index < 4; ++index) {
        layers_[index] = {.parallax = dice_.among({Vec2(1, 1), Vec2(1, 1), dice_.point(0, 1.2)}),
                          .parallax_origin = {50, 40},
                          .sort = static_cast<Sort>(dice_.whole(0, 4))};
    }
    if (!dice_.one_in(4)) {
        cameras_.push_back(camera());
    }
    if (!cameras_.empty() && dice_.one_in(4)) {
        Camera& inset = cameras_.emplace_back(camera());
        inset.priority = 1;
        inset.viewport = {dice_.point(0, 0.5), dice_.point(0.2, 0.5)};
        inset.layers = {dice_.whole(0, 1), dice_.whole(2, 3)};
        inset.background = dice_.color();
    }
}

void RandomScene::add_textures(Resources& resources) {
    const auto filter = [&] { return static_cast<Filter>(dice_.whole(0, 3)); };
    const auto wrap = [&] { return static_cast<Wrap>(dice_.whole(0, 2)); };
    textures_.emplace_back();
    for (int i = 0; i < 6; ++i) {
        const Size size{dice_.whole(8, 70), dice_.whole(8, 40)};
        const Image image = i % 3 == 0 ? lace(size, i) : i % 3 == 1 ? blob(size, i) : confetti(size, i);
        textures_.push_back(resources.add_texture(image, Sampler{filter(), filter(), wrap(), wrap()}));
    }
    for (const Turn turn : {Turn::none, Turn::clockwise}) {
        textures_.push_back(
            resources.add_region(textures_[dice_.whole(1, 6)], turn == Turn::none ? "upright" : "turned",
                                 {{1, 2, 7, 6}, turn, {12, 11}, dice_.whole(0, 4), dice_.whole(0, 4)}));
    }
}

Camera RandomScene::camera() {
    return {.position = Vec2(50, 40) + dice_.among({Vec2(), dice_.point(-9, 9)}),
            .rotation = degrees(dice_.one_in(3) ? dice_.real(0, 360) : 0),
            .zoom = dice_.among({1.0, 1.0, 2.0, dice_.real(0.5, 2)}),
            .pixel_snap = dice_.one_in(4),
            .projection = dice_.one_in(3) ? Projection::perspective : Projection::orthographic,
            .pitch = degrees(dice_.real(0, 70)),
            .yaw = degrees(dice_.real(-30, 30))};
}

Vec3 RandomScene::position() {
    const Vec2 whole{dice_.whole(-10, 130), dice_.whole(-10, 100)};
    return {whole + dice_.among({Vec2(), Vec2(), Vec2(0.5, 0.5), dice_.point(0, 1)}),
            dice_.among({0.0, 0.0, dice_.real(-20, 20)})};
}

Style RandomScene::style() {
    return {.color = dice_.among({colors::white, colors::white, dice_.color(), dice_.color().with_alpha(1)}),
            .layer = dice_.whole(0, 3),
            .order = dice_.among<std::int16_t>({0, 0, -1, 1}),
            .material = dice_.among(materials_),
            .custom = {static_cast<double>(calls_.size() % 3) * 0.4, 0, 0, 0},
            .space = dice_.one_in(8) ? dice_.among({Space::view, Space::screen}) : Space::world,
            .masked = dice_.one_in(3) ? dice_.among({Masked::inside, Masked::outside}) : Masked::none,
            .clip_rect = dice_.one_in(8) ? std::optional(Rect{dice_.point(-5, 50), dice_.point(10, 90)})
                                         : std::nullopt};
}

Sprite RandomScene::sprite() {
    Sprite sprite{.texture = dice_.among(textures_),
                  .position = position(),
                  .rotation = degrees(dice_.among({0.0, 0.0, 0.0, 90.0, dice_.real(0, 360)})),
                  .scale = dice_.among({Vec2(1, 1), Vec2(1, 1), Vec2(2, -2), dice_.point(0.3, 2.5)}),
                  .pivot = dice_.among({Vec2(0, 0), Vec2(0.5, 0.5), dice_.point(-0.5, 1.5)}),
                  .flip_x = dice_.one_in(4),
                  .flip_y = dice_.one_in(6),
                  .facing = dice_.among({Facing::plane, Facing::plane, Facing::camera})};
    const int form = dice_.whole(0, 7);
    if (!sprite.texture || form < 3) {
        sprite.size = dice_.among({Vec2(32, 24), dice_.point(4, 60)});
    }
    if (sprite.texture && form == 0) {
        sprite.slice = {dice_.whole(0, 3), dice_.whole(0, 3), dice_.whole(0, 3), dice_.whole(0, 3)};
        sprite.slice_fill = dice_.among({SliceFill::stretch, SliceFill::tile});
    } else if (form == 1) {
        sprite.tile_size = dice_.among({Vec2(8, 8), dice_.point(5, 20)});
        sprite.tile_spacing = dice_.among({Vec2(), dice_.point(0, 3)});
    } else if (form == 2) {
        sprite.uv_offset = dice_.point(-2, 2);
        sprite.uv_scale = dice_.point(-2, 2);
    } else if (sprite.texture && form == 3) {
        sprite.frame = {dice_.whole(0, 3), dice_.whole(0, 3), dice_.whole(1, 5), dice_.whole(1, 5)};
    }
    return styled(sprite, style());
}

Transform RandomScene::place() {
    return {position(), degrees(dice_.among({0.0, 0.0, dice_.real(0, 360)})),
            dice_.among({Vec2(1, 1), dice_.point(0.5, 2)})};
}

RandomScene::Call RandomScene::shape() {
    const std::array points{position().xy(), position().xy(), position().xy(), position().xy()};
    const double width = dice_.real(0.5, 5);
    const Style look = style();
    std::array<Vertex, 6> vertices;
    for (Vertex& vertex : vertices) {
        vertex = {dice_.point(-40, 40), dice_.point(-0.3, 1.3), dice_.among({colors::white, dice_.color()})};
    }
    const TextureId texture = dice_.among(textures_);
    switch (dice_.whole(0, 6)) {
    case 0:
        return [=](Frame& frame) { frame.draw_line(points[0], points[1], width, look); };
    case 1:
        return [=](Frame& frame) { frame.draw_rect_outline({points[0], {30, 20}}, width, look); };
    case 2:
        return [=](Frame& frame) { frame.draw_polygon_outline(points, width, look); };
    case 3:
        return [=, at = place()](Frame& frame) { frame.draw_triangles({vertices, {}, texture}, at, look); };
    case 4: {
        const Shape shape{.type = static_cast<ShapeType>(dice_.whole(0, 5)),
                          .size = dice_.point(1, 90),
                          .corner_radius = 6,
                          .points = {vertices[0].position, vertices[1].position, vertices[2].position,
                                     vertices[3].position},
                          .fill_color = vertices[0].color,
                          .stroke = dice_.among({0.0, width}),
                          .stroke_color = vertices[1].color,
                          .style = look};
        return [shape, at = place()](Frame& frame) { frame.draw_shape(shape, at); };
    }
    case 5: {
        std::array<RibbonPoint, 6> path;
        std::ranges::transform(vertices, path.begin(), [&](const Vertex& vertex) {
            return RibbonPoint{vertex.position, dice_.real(0, 16), vertex.color, vertex.uv.x};
        });
        return [=, at = place()](Frame& frame) { frame.draw_ribbon({path, texture, look}, at); };
    }
    default:
        return [mesh = Mesh({vertices, {}, texture}), at = place(), look](Frame& frame) {
            frame.draw(mesh, at, look);
        };
    }
}

RandomScene::Call RandomScene::retained() {
    std::vector<Sprite> kinds{sprite(), sprite()};
    std::vector<Instance> instances(6);
    for (Instance& instance : instances) {
        const Transform at = place();
        instance = {static_cast<std::uint32_t>(dice_.whole(0, 1)), at.position - Vec3(60, 45), at.rotation,
                    at.scale};
    }
    if (dice_.one_in(3)) {
        return [=](Frame& frame) { frame.draw(kinds, instances); };
    }
    if (dice_.one_in(2)) {
        return [chunk = SpriteChunk(resources_, kinds, instances)](Frame& frame) { frame.draw(chunk); };
    }
    TileGrid grid(resources_, {{7, 5}, {8, 8}, static_cast<TileOrder>(dice_.whole(0, 3))});
    for (int i = 1; i <= 3; ++i) {
        grid.add_tile({.texture = textures_[i],
                       .frame = PixelRect{0, 0, 8, 8},
                       .scale = {1, i == 2 ? 2 : 1},
                       .flip_x = dice_.one_in(2)});
    }
    for (int cell = 0; cell < 35; ++cell) {
        grid.set({cell % 7, cell / 7}, dice_.whole(0, 3));
    }
    return [grid, at = place(), look = style()](Frame& frame) { frame.draw(grid, at, look); };
}

/// Enough plain instances, of kinds in one style, to be recorded as a crowd.
RandomScene::Call RandomScene::crowd() {
    const Style look = style();
    std::vector<Sprite> kinds(3);
    for (Sprite& kind : kinds) {
        kind = styled(
            {.texture = dice_.among(textures_), .size = dice_.among({Vec2(6, 5), dice_.point(2, 9)})}, look);
    }
    std::vector<Instance> instances(300);
    for (Instance& instance : instances) {
        instance = {.kind = static_cast<std::uint32_t>(dice_.whole(0, 2)),
                    .position = position().xy(),
                    .color = dice_.among({colors::white, dice_.color()})};
    }
    return [=](Frame& frame) { frame.draw(kinds, instances); };
}

/// A scene with enough sprites under a Still to be drawn as a chunk.
RandomScene::Call RandomScene::still() {
    const auto scene = std::make_shared<Scene>(resources_);
    scene->view() = view_;
    scene->layers() = layers_;
    const Entity root = scene->create();
    scene->add<Still>(root);
    for (int i = 0; i < 260; ++i) {
        const Entity entity = scene->create({}, root);
        scene->transform(entity) = place();
        scene->transform(entity).scale = {0.25, 0.25};
        Sprite one = sprite();
        one.position = {};
        scene->add(entity, one);
    }
    return [scene, cameras = cameras_](Frame& frame) {
        scene->draw(frame);
        frame.set_cameras(cameras);
    };
}

void RandomScene::add_lights(Resources& resources) {
    for (int i = 1; i <= 3; ++i) {
        const Size size = resources.size(textures_[i]);
        resources.set_maps(textures_[i],
                           {.normal = i < 3 ? resources.add_texture(confetti(size, i)) : TextureId(),
                            .emission = i > 1 ? resources.add_texture(blob(size, i)) : TextureId()});
    }
    calls_.emplace_back(
        [ambient = dice_.color() * Color(0.5, 0.5, 0.5)](Frame& frame) { frame.set_ambient(ambient); });
    for (int i = 0; i < 4; ++i) {
        const Light light{.type = static_cast<LightType>(dice_.whole(0, 2)),
                          .color = dice_.color(),
                          .radius = dice_.real(20, 120),
                          .falloff = dice_.among({2.0, dice_.real(1, 3)}),
                          .cone = degrees(dice_.real(40, 360)),
                          .cookie = dice_.one_in(4) ? dice_.among(textures_) : TextureId(),
                          .layers = {dice_.whole(-2, 1), dice_.whole(2, 5)},
                          .softness = dice_.among({0.0, dice_.real(1, 9)})};
        const Caster caster{.type = static_cast<CasterType>(i),
                            .size = dice_.point(4, 30),
                            .points = {{0, 0}, {20, 3}, dice_.point(2, 18), {-2, 20}},
                            .height =
                                dice_.among({std::optional<double>(), std::optional(dice_.real(2, 40))}),
                            .sprite = Sprite{.texture = textures_[4 + dice_.whole(0, 4)]}};
        calls_.emplace_back([light, at = place()](Frame& frame) { frame.add_light(light, at); });
        calls_.emplace_back([caster, at = place()](Frame& frame) { frame.add_caster(caster, at); });
    }
}

void RandomScene::add_calls(int count, int depth) {
    for (int i = 0; i < count; ++i) {
        const int kind = dice_.whole(0, 15);
        if (kind == 0 && depth > 0) {
            const Group group{.layer = dice_.whole(0, 3), .sort = static_cast<Sort>(dice_.whole(0, 3))};
            calls_.emplace_back([group, at = position()](Frame& frame) { frame.begin_group(group, at); });
            add_calls(dice_.whole(0, 6), depth - 1);
            calls_.emplace_back([](Frame& frame) { frame.end_group(); });
        } else if (kind == 1) {
            const Mask mask{.alpha_cutoff = dice_.among({0.0F, 0.4F}),
                            .until = dice_.one_in(3) ? std::optional(MaskEnd{2, 0}) : std::nullopt,
                            .combine = static_cast<MaskCombine>(dice_.whole(0, 2))};
            calls_.emplace_back([mask, form = sprite()](Frame& frame) { frame.add_mask(form, mask); });
        } else if (kind < 4) {
            calls_.push_back(shape());
        } else if (kind == 4) {
            calls_.push_back(retained());
        } else {
            calls_.emplace_back([one = sprite()](Frame& frame) { frame.draw(one); });
        }
    }
}

} // namespace diorama::test

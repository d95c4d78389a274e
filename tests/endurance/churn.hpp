#pragma once

#include "render/dice.hpp"
#include "shader/cache.hpp"
#include "support/numbered.hpp"

#include <diorama/content/text.hpp>
#include <diorama/core/file.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/draw/light.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/draw/shape.hpp>
#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/tile_grid.hpp>
#include <diorama/image/codec.hpp>
#include <diorama/io/scene_file.hpp>

#include <fmt/core.h>

#include <array>
#include <optional>

namespace diorama::test {

/// A game that makes and frees some of everything in each round, while a frame still holds what it drew with.
/// Its choices repeat, so what is in use does too; but every handle, picture, glyph and program is a new one.
class Churn {
public:
    static constexpr int period = 100;

    Churn() {
        // The latest programs are kept. With that cache full, each new one frees an old one.
        for (int i = 1; i <= static_cast<int>(internal::shader::cached_programs); ++i) {
            shader_ = Shader::compile(numbered_shader(i + 100'000'000));
        }
        scene_.view().background = colors::black;
        scene_.ambient() = {0.5, 0.5, 0.5};
        scene_.add(scene_.create(), Light{.radius = 80});
    }

    /// Plays the next round, and returns its frame.
    const Frame& play() {
        if (round_ % period == 0) {
            dice_ = Dice(1);
            shader_ = Shader::compile(numbered_shader(round_));
        }
        if (round_ % 10 == 0) {
            font_ = Font::from_opentype(font_file_);
            load_level();
        }
        Prop& prop = props_[dice_.whole(0, static_cast<int>(props_.size()) - 1)];
        free(prop);
        make(prop);
        scene_.step(1.0 / 60);
        draw(prop);
        ++round_;
        return frame_;
    }

    [[nodiscard]] const Resources& resources() const { return resources_; }

private:
    /// Things that live and die together.
    struct Prop {
        TextureId texture;
        TextureId normals;
        TextureId target;
        MaterialId material;
        Entity entity;
        std::optional<SpriteChunk> chunk;
        std::optional<TileGrid> grid;
    };

    static std::string numbered_shader(int number) {
        return fmt::format("uniform float amount; vec4 effect(vec4 color, Image tex, vec2 uv, vec2 at) {{"
                           " return Texel(tex, uv) * (amount + {:09}.0e-9); }}",
                           number);
    }

    void free(Prop& prop) {
        if (prop.texture) {
            scene_.destroy(prop.entity);
            resources_.destroy(prop.material);
            for (const TextureId texture : {prop.texture, prop.normals, prop.target}) {
                resources_.destroy(texture);
            }
        }
    }

    void make(Prop& prop) {
        // One so wide has an image of its own on a GPU.
        const Size size{dice_.one_in(20) ? 1030 : dice_.whole(8, 64), dice_.whole(8, 32)};
        prop.texture = resources_.add_texture(numbered(size), Filter::mipmap);
        prop.normals = resources_.add_texture(Image(size, {160, 128, 240, 255}));
        resources_.set_maps(prop.texture, {.normal = prop.normals});
        prop.target = resources_.add_texture(Image({dice_.whole(4, 80), 16}));
        prop.material = resources_.add_material({.shader = shader_, .uniforms = {{"amount", 0.5}}});
        const TextureId plain = resources_.add_region(prop.texture, "plain", {{0, 0, 8, 8}});
        const TextureId turned =
            resources_.add_region(prop.texture, "turned", {{1, 2, 7, 6}, Turn::clockwise, {12, 11}, 2, 2});

        prop.entity = scene_.create(fmt::format("a name too long to be kept inline, {:08}", round_));
        scene_.transform(prop.entity).position = dice_.point(0, 64);
        scene_.add(prop.entity, Sprite{.texture = turned});
        scene_.add(prop.entity, Group{});
        scene_.add(scene_.create({}, prop.entity), Sprite{.texture = prop.texture, .size = Vec2(3, 3)});
        scene_.add(scene_.create({}, prop.entity),
                   Shape{.type = ShapeType::circle, .size = dice_.point(2, 9)});

        prop.chunk.emplace(resources_, std::vector(20, Sprite{.texture = plain, .position = {9, 9}}));
        TileGrid& grid = prop.grid.emplace(resources_, TileGridOptions{.size = {70, 2}, .cell_size = {8, 8}});
        grid.set({1, 1}, grid.add_tile({.texture = plain}));
    }

    /// Swaps a level, which has files of its own, for the next.
    void load_level() {
        level_.reset();
        assets_.release_unused();
        assets_.remove_file(picture_name_);
        picture_name_ = fmt::format("{:08}.png", round_);
        assets_.add_file(picture_name_, encode_png(numbered({16, 16})));
        Assets scope = assets_.scope();
        level_ = parse_scene(fmt::format(R"({{"diorama": 1,
            "textures": {{"monitor": {{"camera": "eye", "size": [16, 16]}}}},
            "materials": {{"bright": {{"blend": "additive"}}}},
            "entities": [{{"name": "eye", "camera": {{}}}},
                         {{"sprite": {{"texture": "monitor", "material": "bright"}}}},
                         {{"sprite": {{"texture": "{}", "layer": "overlay"}}}}]}})",
                                         picture_name_),
                             "level.json", scope);
    }

    void draw(const Prop& newest) {
        resources_.update_texture(newest.texture, numbered({2, 2}), 3, 3);
        frame_.clear();
        level_->draw(frame_);
        scene_.draw(frame_);
        frame_.draw(*newest.chunk);
        frame_.draw(*newest.grid);
        frame_.add_target(newest.target).draw({.texture = newest.texture, .size = Vec2(8, 8)});
        frame_.draw({.texture = newest.target, .position = {32, 8}, .lit = false});
        frame_.draw(
            {.texture = newest.normals, .size = Vec2(8, 8), .material = newest.material, .lit = false});
        // Large letters, which soon fill the cache of glyphs.
        Text{.text = std::string(1, static_cast<char>(dice_.whole('A', 'Z'))),
             .font = font_,
             .font_size = dice_.whole(150, 250),
             .style = {.layer = layer::background, .lit = false}}
            .draw(frame_, Transform{{-30, -120}});
    }

    Resources resources_;
    Assets assets_{resources_};
    Scene scene_{resources_};
    std::optional<Scene> level_;
    std::string picture_name_ = "none.png";
    std::string font_file_ = read_file("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
    Font font_;
    Shader shader_;
    std::array<Prop, 8> props_;
    Frame frame_{resources_, {.size = {64, 64}}};
    Dice dice_{1};
    int round_ = 0;
};

} // namespace diorama::test

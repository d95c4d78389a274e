#include "island.hpp"

#include <diorama/content/sheet_sprite.hpp>
#include <diorama/draw/resources.hpp>

namespace orbit {

Sprite standing(TextureId texture, Vec3 feet, Color tint) {
    return {.texture = texture,
            .position = feet,
            .pivot = {0.5, 1},
            .facing = Facing::camera,
            .color = tint,
            .material = Blend::opaque,
            .lit = false};
}

struct Island::Parts {
    Parts(Assets& assets, const std::filesystem::path& folder) {
        add_ground(assets.texture(folder / "ground.png"), assets.texture(folder / "rock.png"));
        add_model(assets.resources(), assets.texture(folder / "tower.png"), {{0, -76}});
        for (int i = 0; i < 6; ++i) {
            const Angle angle = degrees(60 * i);
            const Transform gate{angle.direction() * 44, angle};
            add_model(assets.resources(), assets.texture(folder / "gate.png"), gate);
            for (const double side : {-6, 6}) {
                casters.push_back({{.size = Vec2(5, 5)}, Affine(gate) * Transform{{0, side}}});
            }
        }

        const TextureId atlas = assets.texture(folder / "sprites.json");
        const auto plant = [&](std::string_view name, std::initializer_list<Vec2> places) {
            for (const Vec2 place : places) {
                sprites.push_back(
                    standing(frame_named(assets.resources(), atlas, name), place, Color::rgb(0xa8a4dc)));
            }
        };
        plant("fir.png", {{-42, -84}, {-68, -62}, {46, -82}, {86, -36}, {-92, -10}, {42, 86}});
        plant("blossom.png", {{-86, 40}, {92, 8}});
        plant("bush.png", {{22, -88}, {-22, -70}, {66, -56}, {-80, -34}, {-36, 84}, {12, 92}, {-70, 12}});
        plant("mushrooms.png", {{-52, -52}, {70, -20}, {-8, 78}, {30, 68}, {-88, 20}, {36, -62}});
    }

    /// The rock is one picture, laid flat again and again: each time lower, smaller and darker.
    void add_ground(TextureId ground, TextureId rock) {
        sprites.push_back({.texture = ground, .layer = layer::terrain, .order = 1});
        for (int depth = 1; depth <= 20; ++depth) {
            const double t = depth / 20.0;
            const double scale = 1 - 0.3 * t * t - 0.012 * (depth % 3);
            sprites.push_back({.texture = rock,
                               .position = {0, 0, -1.6 * depth - 22 * t * t},
                               .rotation = degrees(depth - depth % 3),
                               .scale = {scale, scale},
                               .color = lerp(colors::white, Color::rgb(0x585080), t),
                               .layer = layer::terrain,
                               .lit = false});
        }
    }

    /// A solid thing is a strip of square slices, one for each unit of its height. Its shading is painted on.
    void add_model(const Resources& resources, TextureId strip, const Transform& place) {
        const auto [length, side] = resources.size(strip);
        for (int z = 0; z < length / side; ++z) {
            sprites.push_back({.texture = strip,
                               .frame = PixelRect{z * side, 0, side, side},
                               .position = {place.position.xy(), z + 0.5},
                               .rotation = place.rotation,
                               .material = Blend::opaque,
                               .lit = false});
        }
    }

    std::vector<Sprite> sprites;
    std::vector<PlacedCaster> casters;
};

Island::Island(Assets& assets, const std::filesystem::path& folder)
    : Island(assets.resources(), Parts(assets, folder)) {}

Island::Island(const Resources& resources, const Parts& parts)
    : sprites_(resources, parts.sprites), casters_(resources, parts.casters) {}

void Island::draw(Frame& frame) const {
    frame.draw(sprites_);
    frame.add_caster(casters_);
}

} // namespace orbit

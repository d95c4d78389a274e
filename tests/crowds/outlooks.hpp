#pragma once

#include "render/dice.hpp"
#include "support/backends.hpp"

#include <diorama/draw/effect.hpp>
#include <diorama/draw/material.hpp>

#include <functional>
#include <vector>

namespace diorama::test {

inline constexpr Size crowd_screen{96, 64};

/// Random colours, a third of them translucent, in a clear border.
inline Image speckle(Size size, int seed) {
    Dice dice(seed);
    Image image(size);
    for (int y = 1; y < size.height - 1; ++y) {
        for (int x = 1; x < size.width - 1; ++x) {
            const auto byte = [&] { return static_cast<std::uint8_t>(dice.whole(0, 255)); };
            image(x, y) = {byte(), byte(), byte(), dice.one_in(3) ? byte() : std::uint8_t{255}};
        }
    }
    return image;
}

/// A way to look at a frame, set after its draws were made: no short cut in recording may count on it.
struct Outlook {
    const char* name;
    std::function<void(Frame& frame)> set;
};

inline std::vector<Outlook> outlooks() {
    const auto through = [](Camera camera) { return [camera](Frame& frame) { frame.set_camera(camera); }; };
    const auto sorted = [](Sort sort) {
        return [sort](Frame& frame) { frame.layers()[layer::entities].sort = sort; };
    };
    return {
        {"as it is", [](Frame& /*frame*/) {}},
        {"all in view", through({.position = {48, 32}, .zoom = 0.5})},
        {"few in view", through({.position = {20.3, 11.7}, .zoom = 3.37})},
        {"none in view", through({.position = {5000, 0}})},
        {"turned", through({.position = {48, 32}, .rotation = degrees(30)})},
        {"tilted",
         through({.position = {48, 32}, .projection = Projection::perspective, .pitch = degrees(40)})},
        {"by y", sorted(Sort::y)},
        {"by depth", sorted(Sort::depth)},
        {"y up", [](Frame& frame) { frame.set_view({.y_up = true}); }},
        {"pixel art",
         [](Frame& frame) {
             frame.set_view({.size = {48, 32}, .pixel_art = true});
             frame.set_camera({.position = {30.4, 20.6}});
         }},
        {"in the depth picture",
         [](Frame& frame) {
             static const Shader shader = Shader::compile(
                 "uniform Image dio_Depth;"
                 "vec4 effect(vec4 color, Image tex, vec2 uv, vec2 at) { return Texel(dio_Depth, uv); }");
             frame.layers()[layer::entities].sort = Sort::y;
             frame.add_post({shader});
         }},
    };
}

} // namespace diorama::test

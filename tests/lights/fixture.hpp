#pragma once

#include "lights/model.hpp"
#include "render/dice.hpp"
#include "render/sketch.hpp"
#include "support/backends.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace diorama::test {

inline constexpr Size output{150, 100};
inline constexpr Color sand = Color::rgb(0xc8b48c);

/// As strong everywhere in the picture.
inline constexpr Light even{.radius = 1000, .inner = 0.9};

inline void add_ground(Frame& frame, Style style = {}, Vec2 centre = {}) {
    frame.draw_rect({centre - Vec2(2000, 2000), {4000, 4000}}, style);
}

inline Pixel grey(double level) {
    const auto byte = static_cast<std::uint8_t>(std::lround(level * 255));
    return {byte, byte, byte, 255};
}

/// Each way of looking at the point (75, 50) that changes where the ground is on the screen.
inline Frame seen_in_way(const Resources& resources, int way) {
    Frame frame(resources, {.size = output}, {.y_up = way % 2 == 1});
    Camera camera{.position = {75.3, 49.6}};
    if (way % 8 >= 2) {
        camera.zoom = 1.3;
        camera.rotation = degrees(25.0 * way);
    }
    if (way % 8 >= 6) {
        camera.projection = Projection::perspective;
        camera.pitch = degrees(40);
        camera.yaw = degrees(10);
    }
    const Camera inset{.position = {60, 40}, .zoom = 0.5, .priority = 1, .viewport = {0.5, 0.2, 0.4, 0.5}};
    const std::array cameras{camera, inset};
    frame.set_cameras(std::span(cameras).first(way % 8 / 2 == 2 ? 2 : 1));
    return frame;
}

inline Light any_light(Dice& dice) {
    return {.type = static_cast<LightType>(dice.whole(0, 2)),
            .color = dice.color().with_alpha(1),
            .intensity = dice.real(0.3, 1.5),
            .radius = dice.real(30, 150),
            .inner = dice.among({0.0, dice.real(0, 0.8)}),
            .falloff = dice.among({2.0, 1.0, dice.real(0.8, 5)}),
            .height = dice.real(10, 90),
            .cone = degrees(dice.real(60, 360)),
            .inner_cone = degrees(dice.real(0, 50)),
            .elevation = degrees(dice.real(15, 75))};
}

inline Transform any_place(Dice& dice) {
    return {{dice.real(-20, 170), dice.real(-20, 120)}, degrees(dice.real(0, 360))};
}

inline PlacedCaster any_caster(Dice& dice, CasterType type) {
    Caster caster{.type = type, .size = dice.point(5, 30), .pivot = dice.point(0, 1)};
    const int corners = type == CasterType::polygon ? dice.whole(3, 12) : 0;
    for (int i = 0; i < corners; ++i) {
        caster.points.push_back(degrees(360.0 * i / corners).direction() * dice.real(4, 30));
    }
    if (dice.one_in(2)) {
        std::ranges::reverse(caster.points);
    }
    caster.height = dice.one_in(2) ? std::optional(dice.real(2, 60)) : std::nullopt;
    Transform place = any_place(dice);
    place.scale = dice.among({Vec2(1, 1), Vec2(-1.5, 0.7)});
    return {caster, place};
}

class LightTest : public PictureTest {
protected:
    /// White ground under a rig.
    Image lit(const Rig& rig) {
        frame.clear();
        add_ground(frame);
        rig.add_to(frame);
        return render(frame);
    }

    Frame frame{resources, {.size = output}};
};

} // namespace diorama::test

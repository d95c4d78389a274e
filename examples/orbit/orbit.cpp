#include "orbit.hpp"

#include <diorama/content/sheet_sprite.hpp>
#include <diorama/draw/light.hpp>

#include <algorithm>

namespace orbit {

AppOptions Orbit::options() {
    return {.title = "Orbit", .view = {.size = {640, 360}, .pixel_art = true}};
}

Orbit::Orbit(App& app)
    : app_(&app), sky_(app.assets().texture(GAME_FOLDER "/art/sky.png")),
      atlas_(app.assets().texture(GAME_FOLDER "/art/sprites.json")),
      island_(app.assets(), GAME_FOLDER "/art") {}

bool Orbit::run_frame() {
    return app_->run_frame({.update =
                                [this](double dt) {
                                    steer(dt);
                                },
                            .draw =
                                [this](Frame& frame) {
                                    draw(frame);
                                }});
}

void Orbit::steer(double dt) {
    const Input& input = app_->input();
    if (input.pressed(Key::escape)) {
        app_->quit();
    }
    const Vec2 keys(input.down(Key::right) - input.down(Key::left),
                    input.down(Key::down) - input.down(Key::up));
    const Vec2 drag = input.mouse_drag(MouseButton::left) / app_->frame().viewport().scale();
    const Vec2 turn = (keys + input.gamepad().left_stick()) * 90 * dt + drag / 2; // In degrees.

    left_alone_ = turn != Vec2() || input.down(MouseButton::left) ? 0 : left_alone_ + dt;
    const double by_itself = std::clamp(left_alone_ - 2, 0.0, 1.0) * 15 * dt;
    camera_.rotation += degrees(turn.x + by_itself);
    camera_.pitch = degrees(std::clamp(camera_.pitch.degrees() - turn.y, 30.0, 64.0));
    camera_.zoom = std::clamp(camera_.zoom + input.wheel().y / 5, 1.4, 4.0);
}

void Orbit::shine(Frame& frame, Vec3 source, const Light& light) const {
    frame.add_light(light, Transform{source});
    frame.draw({.texture = frame_named(app_->resources(), atlas_, "glow.png"),
                .position = source,
                .size = Vec2(0.4, 0.4) * light.radius,
                .facing = Facing::camera,
                .color = light.color.with_alpha(0.7),
                .material = Blend::additive});
}

void Orbit::draw(Frame& frame) {
    const Resources& resources = app_->resources();
    const double time = app_->clock().time();
    const auto playing = [&](const char* clip, double speed, Vec2 feet) {
        Sprite sprite = standing(atlas_, feet);
        Animation{.clip = clip, .time = time * speed}.step(0, sprite, resources);
        return sprite;
    };
    // What is nearer the camera is in front, pixel by pixel, whichever way it turns.
    frame.layers()[layer::entities].sort = Sort::depth;
    frame.set_camera(camera_);
    frame.set_ambient(Color::rgb(0x6468b0));
    frame.draw({.texture = sky_,
                .scale = {2, 2},
                .pivot = {0, 0},
                .layer = layer::background,
                .space = Space::view});
    island_.draw(frame);

    frame.draw(playing("fire", 1.2, {0, 0}));
    const double flicker = degrees(time * 630).direction().x * degrees(time * 270).direction().y;
    shine(frame, {0, 0, 9},
          {.color = Color::rgb(0xff9040), .intensity = 1.6 + flicker / 8, .radius = 150, .softness = 2});

    for (const Vec2 place : {Vec2(12, -58), Vec2(66, 54), Vec2(-28, 62)}) {
        frame.draw(standing(frame_named(resources, atlas_, "lantern.png"), place));
        shine(frame, {place, 23}, {.color = Color::rgb(0xffc070), .radius = 48, .shadows = false});
    }
    for (int i = 0; i < 4; ++i) {
        const Angle angle = degrees(90 * i - time * 22.5);
        const Vec3 wisp(angle.direction() * 72, 14 + 6 * (angle * 4).direction().y);
        frame.draw({.position = wisp, .size = Vec2(2, 2), .facing = Facing::camera, .lit = false});
        shine(frame, wisp,
              {.color = Color::rgb(i % 2 == 0 ? 0x50e8ff : 0xff70d0), .radius = 40, .shadows = false});
    }

    // The rabbit runs round the fire, so it faces left while it is on the camera's side.
    const Angle lap = degrees(time * 90);
    Sprite rabbit = playing("run", 1.4, lap.direction() * 26);
    rabbit.color = Color::rgb(0xffe0c0);
    rabbit.scale = {0.75, 0.75};
    rabbit.flip_x = (lap - camera_.rotation).direction().y > 0;
    frame.draw(rabbit);
    frame.add_caster({.type = CasterType::circle, .size = Vec2(5, 5)}, Transform{rabbit.position});
}

} // namespace orbit

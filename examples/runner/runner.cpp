#include "runner.hpp"

#include "actors.hpp"

#include <algorithm>

namespace runner {
namespace {

constexpr Vec2 view_size{320, 180};

Controls read_controls(const Input& input) {
    const Gamepad pad = input.gamepad();
    const auto held = [&](Key key, Key other, GamepadButton button) {
        return input.down(key) || input.down(other) || pad.down(button);
    };
    const auto pressed = [&](Key key, Key other, GamepadButton button) {
        return input.pressed(key) || input.pressed(other) || pad.pressed(button);
    };
    const int keys = held(Key::right, Key::d, GamepadButton::dpad_right) -
                     held(Key::left, Key::a, GamepadButton::dpad_left);
    return {.run = keys != 0 ? keys : pad.left_stick().x,
            .jump = pressed(Key::space, Key::up, GamepadButton::south),
            .rise = held(Key::space, Key::up, GamepadButton::south),
            .dive = held(Key::down, Key::s, GamepadButton::dpad_down) || pad.left_stick().y > 0.5,
            .dash = pressed(Key::x, Key::left_shift, GamepadButton::west)};
}

} // namespace

AppOptions Runner::options() {
    return {.title = "Last Light", .view = {.size = view_size, .pixel_art = true}};
}

Runner::Runner(App& app)
    : app_(&app), art_(app.assets(), GAME_FOLDER "/art"), level_(app.assets().read(GAME_FOLDER "/level.txt")),
      world_(level_), scenery_(art_, level_), effects_(art_), hud_(art_),
      flash_(app.resources().add_material({.shader = Shader::built_in("flash")})), camera_{focus()} {}

bool Runner::run_frame() {
    return app_->run_frame({.fixed_update =
                                [this](double dt) {
                                    step(dt);
                                },
                            .draw =
                                [this](Frame& frame) {
                                    draw(frame);
                                }});
}

void Runner::restart() {
    world_ = World(level_);
    effects_ = Effects(art_);
    camera_ = {focus()};
}

Vec2 Runner::focus() const {
    const Hero& hero = world_.hero;
    // It looks ahead, and leans toward the shore so that the sea stays in view.
    const Vec2 ahead = hero.body.position + Vec2(hero.facing * 44, 0);
    const Vec2 wish =
        world_.phase == Phase::won ? world_.lighthouse - Vec2(0, 42) : Vec2(ahead.x, ahead.y * 0.625 + 44);
    const Vec2 last = level_.size().vec() * Level::tile - view_size / 2;
    return {std::max(std::min(wish.x, last.x), view_size.x / 2), std::min(wish.y, last.y)};
}

void Runner::step(double dt) {
    const Input& input = app_->input();
    if (input.pressed(Key::escape)) {
        app_->quit();
    }
    if (input.pressed(Key::enter) || input.gamepad().pressed(GamepadButton::start)) {
        restart();
    }
    world_.step(read_controls(input), level_, dt);

    // The camera is never rounded. Under pixel_art, its fraction moves the picture by device pixels.
    camera_.before = camera_.position;
    camera_.position += (focus() - camera_.position) * Vec2(4, 2) * dt;
    effects_.step(world_, camera_.position, dt);

    const bool in_cave = level_.touches(world_.hero.body.box(), Level::cave);
    cave_opening_ = std::clamp(cave_opening_ + (in_cave ? 4 : -3) * dt, 0.0, 1.0);
}

void Runner::draw(Frame& frame) {
    const Clock& clock = app_->clock();
    const double blend = clock.interpolation();
    const Vec2 shake = degrees(world_.freeze * 9000).direction() * std::max(world_.freeze * 40, 0.0);
    frame.set_camera({.position = camera_.at(blend) + shake});

    // Layers decide what covers what, so these could come in any order.
    scenery_.draw(frame, art_);
    scenery_.draw_cave(frame, art_, world_.hero.body.at(blend) - Vec2(0, 12), cave_opening_);
    draw_actors(frame, art_, flash_, world_, blend);
    effects_.draw(frame, (1 - blend) * clock.fixed_step());
    hud_.draw(frame, art_, world_);
}

} // namespace runner

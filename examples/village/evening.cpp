#include "evening.hpp"

#include "villagers.hpp"
#include "walking.hpp"

namespace village {
namespace {

constexpr double player_speed = 72;
constexpr std::string_view greeting =
    "The wind blew out the lamps! Arrows or a click to walk; Space or a click to talk.";

} // namespace

Evening::Evening(App& app) : app_(app), level_(app.assets()), hud_(level_.scene, app.assets()) {
    level_.scene.add_system(Phase::update, animate_walkers);
    level_.scene.add_system(Phase::pre_render, [this](Scene& scene, double) {
        selection_.follow(scene);
        hud_.show_progress(progress_);
        if (selected()) {
            hud_.show_speech(selected(), words_of(scene, selected()));
        } else {
            hud_.show_speech(set_out_ ? Entity() : level_.player, greeting);
        }
    });
}

void Evening::step(const Controls& controls, double dt) {
    choose(controls);
    move_player(controls, dt);
    step_villagers(level_, selected(), progress_.won, dt);

    const bool had_won = progress_.won;
    progress_ = light_lamps(level_.scene, place_of(level_.scene, level_.player));
    if (progress_.won && !had_won) {
        hud_.show_ending(level_.scene.time());
    }
}

void Evening::choose(const Controls& controls) {
    Scene& scene = level_.scene;
    const Input& input = app_.input();
    const bool clicked = input.pressed(MouseButton::left);
    if (clicked) {
        selection_.set(scene, villager_under_pointer(app_, scene));
    } else if (controls.talk) {
        selection_.set(scene, selected() ? Entity() : villager_nearby(level_));
    } else if (selected() && length(place_of(scene, selected()) - place_of(scene, level_.player)) > 260) {
        selection_.set(scene, {});
    }
    if (!selected() && (clicked || input.down(MouseButton::left))) {
        goal_ = input.mouse_world();
    }
}

void Evening::move_player(const Controls& controls, double dt) {
    Scene& scene = level_.scene;
    Vec2 velocity = controls.walk * player_speed;
    if (velocity != Vec2{}) {
        goal_.reset();
    } else if (goal_) {
        velocity = toward(place_of(scene, level_.player), *goal_, player_speed, dt);
    }
    walk(scene, level_.player, velocity, dt, level_.obstacles);
    if (length(scene.get<Walker>(level_.player).velocity) < 8) {
        goal_.reset(); // It has arrived, or is stuck.
    } else {
        set_out_ = true;
    }
}

} // namespace village

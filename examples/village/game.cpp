#include "game.hpp"

#include <utility>

namespace village {

AppOptions Game::options() {
    return {.title = "Lamplighter", .view = {.size = {384, 216}}};
}

Game::Game(App& app) : app_(app), evening_(std::in_place, app) {}

bool Game::run_frame() {
    // Between frames, when the App has no hold on the scene.
    if (std::exchange(restart_, false)) {
        evening_.emplace(app_);
    }
    GameLoop loop;
    loop.fixed_update = [this](double dt) {
        step(dt);
    };
    loop.update = [this](double) {
        point();
    };
    return app_.run_frame(evening_->level().scene, loop);
}

void Game::step(double dt) {
    const Controls controls = read_controls(app_.input());
    evening_->step(controls, dt);
    if (controls.restart && evening_->progress().won) {
        restart_ = true;
    }
    if (controls.quit) {
        app_.quit();
    }
}

void Game::point() {
    if (app_.input().mouse_motion() != Vec2{}) {
        app_.set_cursor(villager_under_pointer(app_, evening_->level().scene) ? Cursor::hand : Cursor::arrow);
    }
}

} // namespace village

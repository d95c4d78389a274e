#include "hero.hpp"

#include <algorithm>
#include <cmath>

namespace runner {
namespace {

// In pixels and seconds.
constexpr double run_speed = 120;
constexpr double swim_speed = 80;
constexpr double dash_speed = 300;
constexpr double jump_speed = 315;
constexpr double gravity = 900;

double toward(double value, double goal, double most) {
    return value + std::clamp(goal - value, -most, most);
}

void steer(Hero& hero, const Controls& controls, double dt) {
    Vec2& velocity = hero.body.velocity;
    if (hero.dashing > 0) {
        velocity = {hero.facing * dash_speed, 0};
    } else if (hero.swimming()) {
        velocity.x = toward(velocity.x, controls.run * swim_speed, 700 * dt);
        velocity.y = toward(velocity.y, controls.dive ? swim_speed : controls.rise ? -120 : -40, 800 * dt);
    } else {
        const double grip = hero.stunned > 0 ? 200 : hero.body.grounded ? 1400 : 1000;
        velocity.x = toward(velocity.x, controls.run * run_speed, grip * dt);
        // Letting go early makes a lower jump.
        const double weight = velocity.y < 0 && !controls.rise ? 2.2 : 1;
        velocity.y = std::min(velocity.y + gravity * weight * dt, 330.0);
    }
}

} // namespace

void Hero::step(const Controls& controls, const Level& level, double dt, std::vector<Event>& events) {
    for (double* timer : {&dashing, &dash_rest, &footing, &jump_wish, &stunned, &safe}) {
        *timer = std::max(*timer - dt, 0.0);
    }
    const bool afloat = swimming() && body.box().y < Level::sea;
    footing = body.grounded || afloat ? patience : footing;
    jump_wish = controls.jump ? patience : jump_wish;
    may_dash = may_dash || body.grounded || swimming();
    if (controls.run != 0 && dashing == 0) {
        facing = std::copysign(1, controls.run);
    }

    if (controls.dash && may_dash && dash_rest == 0) {
        may_dash = false;
        dashing = 0.16;
        dash_rest = 0.4;
        events.push_back({swimming() ? Event::Kind::bubble : Event::Kind::dust, body.position});
    }
    steer(*this, controls, dt);
    if (jump_wish > 0 && footing > 0 && dashing == 0) {
        jump_wish = footing = 0;
        body.velocity.y = -jump_speed;
        events.push_back({swimming() ? Event::Kind::bubble : Event::Kind::dust, body.position});
    }

    const bool was_swimming = swimming();
    const bool fast = std::abs(body.velocity.y) > 130;
    level.move(body, dt);
    if (fast && swimming() != was_swimming) {
        events.push_back({Event::Kind::splash, {body.position.x, Level::sea}});
    } else if (fast && body.grounded) {
        events.push_back({Event::Kind::dust, body.position});
    }
}

} // namespace runner

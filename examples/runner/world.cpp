#include "world.hpp"

#include <diorama/core/angle.hpp>

#include <algorithm>
#include <cmath>

namespace runner {
namespace {

void move(Enemy& enemy, const Level& level, double time, double dt) {
    Body& body = enemy.body;
    enemy.flash = std::max(enemy.flash - 4 * dt, 0.0);
    if (enemy.kind == Enemy::Kind::crab) {
        const Vec2 ahead = body.position + Vec2(enemy.facing * 11, 0);
        if (level.touches({ahead.x, ahead.y - 1, 1, 1}, Level::rock) ||
            !level.touches({ahead, {1, 1}}, Level::rock) || (ahead.x - enemy.home.x) * enemy.facing > 40) {
            enemy.facing = -enemy.facing;
        }
        body.position.x += enemy.flash > 0 ? 0 : enemy.facing * 24 * dt;
    } else if (enemy.kind == Enemy::Kind::wasp && enemy.health > 0) {
        // Angle::direction(), unlike std::sin, is the same on every machine, so a recording is too.
        const Vec2 turn = degrees(time * 90 + enemy.home.x).direction();
        body.position = enemy.home + Vec2(24 * turn.y, 16 * turn.x * turn.y);
        enemy.facing = std::copysign(1, turn.x);
    }
}

void meet(World& world, Enemy& enemy) {
    Hero& hero = world.hero;
    if (enemy.flash > 0 || enemy.health == 0 || !hero.body.box().overlaps(enemy.body.box())) {
        return;
    }
    const bool stomp = hero.body.velocity.y > 0 && hero.body.before.y < enemy.body.box().center().y;
    if ((stomp || hero.dashing > 0) && enemy.kind != Enemy::Kind::urchin) {
        enemy.health = stomp ? enemy.health - 1 : 0;
        enemy.flash = 1;
        hero.body.velocity.y = stomp ? -290 : 0;
        hero.may_dash = true;
        world.events.push_back({Event::Kind::hit, enemy.body.box().center()});
    } else if (hero.safe == 0) {
        --hero.hearts;
        hero.dashing = 0;
        hero.stunned = 0.3;
        hero.safe = 1.5;
        hero.body.velocity = {std::copysign(110, hero.body.position.x - enemy.body.position.x), -220};
        world.events.push_back({Event::Kind::hit, hero.body.box().center()});
    } else {
        return;
    }
    world.freeze = 0.06;
}

void collect(World& world) {
    std::erase_if(world.gems, [&](Vec2 gem) {
        const Rect box = Body{gem, {14, 16}}.box();
        if (!box.overlaps(world.hero.body.box())) {
            return false;
        }
        ++world.collected;
        world.events.push_back({Event::Kind::gem, box.center()});
        return true;
    });
}

} // namespace

World::World(const Level& level)
    : hero{.body = {level.places("@").front(), {10, 15}}}, gems(level.places("*+")),
      lighthouse(level.places("L").front()) {
    for (const Vec2 place : level.places("C")) {
        enemies.push_back({Enemy::Kind::crab, {place, {16, 12}}, 2});
    }
    for (const Vec2 place : level.places("W")) {
        enemies.push_back({Enemy::Kind::wasp, {place, {12, 12}}});
    }
    for (const Vec2 place : level.places("U")) {
        enemies.push_back({Enemy::Kind::urchin, {place, {10, 12}}});
    }
}

void World::step(const Controls& controls, const Level& level, double dt) {
    events.clear();
    hero.body.before = hero.body.position;
    for (Enemy& enemy : enemies) {
        enemy.body.before = enemy.body.position;
    }
    if (freeze > 0) {
        freeze -= dt;
        // A press during the freeze must not be lost.
        hero.jump_wish = controls.jump ? Hero::patience : hero.jump_wish;
        return;
    }

    time += dt;
    const auto every = [&](double seconds) {
        return std::fmod(time, seconds) < dt;
    };
    hero.step(phase == Phase::playing && hero.stunned == 0 ? controls : Controls(), level, dt, events);
    if (hero.body.box().y > Level::sea && every(0.3)) {
        events.push_back({Event::Kind::bubble, hero.body.box().center()});
    }
    for (Enemy& enemy : enemies) {
        move(enemy, level, time, dt);
    }
    std::erase_if(enemies, [](const Enemy& enemy) {
        return enemy.health == 0 && enemy.flash == 0;
    });

    if (phase == Phase::playing) {
        for (Enemy& enemy : enemies) {
            meet(*this, enemy);
        }
        collect(*this);
        const bool arrived = hero.body.box().overlaps(Body{lighthouse, {32, 100}}.box());
        phase = hero.hearts == 0 ? Phase::lost : arrived ? Phase::won : Phase::playing;
        ended = time;
    } else if (phase == Phase::won && every(0.45)) {
        events.push_back({Event::Kind::firework, lamp() + degrees(time * 500).direction() * Vec2(90, 25)});
    }
}

} // namespace runner

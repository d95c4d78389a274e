#include "actors.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace runner {
namespace {

std::string_view pose(const World& world) {
    const Hero& hero = world.hero;
    if (hero.stunned > 0 || world.phase == Phase::lost) {
        return "hurt";
    }
    if (hero.dashing > 0) {
        return "dash";
    }
    if (!hero.body.grounded) {
        const bool wet = hero.body.position.y > Level::sea;
        return wet ? "swim" : hero.body.velocity.y < 0 ? "jump" : "fall";
    }
    return hero.body.velocity.x != 0 ? "run" : world.phase == Phase::won ? "cheer" : "idle";
}

void draw_glow(Frame& frame, const Art& art, Vec2 centre, double scale, Color color) {
    frame.draw({.texture = art.still("glow.png"),
                .position = centre,
                .scale = {scale, scale},
                .color = color,
                .layer = layer::decals,
                .material = Blend::additive});
}

void draw_beam(Frame& frame, const Art& art, Vec2 lamp, double seconds) {
    const double lit = std::min(seconds * 2, 1.0);
    const double sweep = degrees(seconds * 70).direction().x;
    draw_glow(frame, art, lamp, 2 * lit, Color::rgb(0xffd070));
    for (const double side : {-1.0, 1.0}) {
        frame.draw({.texture = art.still("beam.png"),
                    .position = lamp,
                    .scale = {side * sweep * lit * 1.3, 1},
                    .pivot = {0, 0.5},
                    .color = Color::rgba(0xffe0a0c0),
                    .layer = layer::decals,
                    .material = Blend::additive});
    }
}

} // namespace

void draw_actors(Frame& frame, const Art& art, MaterialId flash, const World& world, double blend) {
    // How white each one is goes in `custom`, so they all share a material and are one batch.
    const auto draw = [&](TextureId picture, Vec2 feet, double facing, double white) {
        frame.draw({.texture = picture,
                    .position = feet + Vec2(0, 1),
                    .pivot = {0.5, 1},
                    .flip_x = facing < 0,
                    .material = flash,
                    .custom = {white, 0, 0, 0}});
    };
    for (const Vec2 gem : world.gems) {
        const Vec2 feet = gem + Vec2(0, 1.5 * degrees(world.time * 200 + gem.x * 3).direction().y - 1);
        draw_glow(frame, art, feet - Vec2(0, 7), 0.7, Color::rgba(0xffa03070));
        draw(art.playing("gem", world.time), feet, 1, 0);
    }
    for (const Enemy& enemy : world.enemies) {
        constexpr std::array clips{"crab", "wasp", "urchin"};
        constexpr std::array speeds{1.0, 2.5, 0.25};
        const auto kind = static_cast<std::size_t>(enemy.kind);
        draw(art.playing(clips[kind], world.time * speeds[kind]), enemy.body.at(blend), enemy.facing,
             enemy.flash * 2);
    }

    const Hero& hero = world.hero;
    const std::string_view clip = pose(world);
    const double blink = std::fmod(hero.safe, 0.25) * 4;
    draw(art.playing(clip, world.time * (clip == "run" ? 1.8 : 0.7)), hero.body.at(blend), hero.facing,
         hero.stunned > 0.15 ? 1 : blink);

    if (world.phase == Phase::won) {
        draw_beam(frame, art, world.lamp(), world.time - world.ended);
    }
}

} // namespace runner

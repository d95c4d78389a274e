#include "effects.hpp"

#include <diorama/draw/frame.hpp>

namespace runner {
namespace {

/// Particles that play a clip of the atlas once over their lives, and fade from one colour to another.
Particles spray(const Art& art, const char* clip, Color from, Color to, Particles motion) {
    motion.texture = art.atlas();
    motion.clip = clip;
    motion.rate = 0;
    motion.color_over_life = {{0, from}, {1, to}};
    return motion;
}

constexpr Color cream = Color::rgb(0xfff0d8);
constexpr Color gold = Color::rgb(0xffc840);
constexpr Color coral = Color::rgb(0xff6a70);
constexpr Color pink = Color::rgb(0xffb8a8);
constexpr Color foam = Color::rgb(0x9af0e8);

} // namespace

Effects::Effects(const Art& art)
    : sprays_{{
          {5, spray(art, "puff", cream, cream.with_alpha(0.6),
                    {.lifetime = {0.25, 0.45}, .speed = {20, 70}, .direction = {-180, 0}, .drag = 6})},
          {22, spray(art, "puff", colors::white, foam,
                     {.lifetime = {0.35, 0.6},
                      .speed = {60, 170},
                      .direction = {-125, -55},
                      .scale = {0.4, 0.9},
                      .gravity = {0, 520}})},
          {2, spray(art, "puff", foam, foam.with_alpha(0.4),
                    {.lifetime = {0.3, 0.6}, .speed = {5, 20}, .scale = 0.5, .gravity = {0, -70}})},
          {9,
           spray(art, "spark", colors::white, gold, {.lifetime = {0.3, 0.6}, .speed = {40, 110}, .drag = 5})},
          {18, spray(art, "spark", colors::white, coral,
                     {.lifetime = {0.3, 0.6}, .speed = {80, 220}, .gravity = {0, 200}, .drag = 5})},
          {48, spray(art, "spark", cream, gold,
                     {.lifetime = {0.8, 1.4}, .speed = {50, 95}, .gravity = {0, 30}, .drag = 2.5})},
      }},
      petals_{
          .rate = 9,
          .prewarm = 4,
          .emitter = EmitterType::box,
          .emitter_size = {640, 160},
          .lifetime = {3, 5},
          .speed = {14, 30},
          .direction = {150, 175},
          .spin = {-200, 200},
          .size = Vec2(2.4, 1.4),
          .color_over_life = {{0, coral.with_alpha(0)}, {0.2, pink}, {0.8, pink}, {1, coral.with_alpha(0)}}},
      scarf_{.time = 0.16,
             .min_distance = 2,
             .start_width = 3,
             .end_width = 2,
             .start_color = Color::rgb(0xf0403f),
             .end_color = Color::rgb(0xd02c44),
             .style = {.order = -1}},
      streak_{.time = 0.3,
              .start_width = 14,
              .start_color = gold.with_alpha(0.7),
              .end_color = coral.with_alpha(0),
              .style = {.order = -2, .material = Blend::additive}} {}

void Effects::step(const World& world, Vec2 camera, double dt) {
    for (const Event& event : world.events) {
        Spray& of_kind = sprays_[static_cast<std::size_t>(event.kind)];
        of_kind.particles.emit(of_kind.count, Transform{event.position});
    }
    for (Spray& each : sprays_) {
        each.particles.step(dt);
    }
    petals_.step(dt, Transform{{camera.x + 80, 60}});

    time_ += dt;
    neck_ = world.hero.body.position - Vec2(0, 9);
    scarf_.follow(neck_ + Vec2(0, degrees(time_ * 1500).direction().y), time_);
    streak_.emitting = world.hero.dashing > 0;
    streak_.follow(neck_, time_);
}

void Effects::draw(Frame& frame, double back) const {
    for (const Spray& each : sprays_) {
        each.particles.draw(frame, {}, back);
    }
    petals_.draw(frame, {}, back);
    scarf_.draw(frame, neck_, time_ - back);
    streak_.draw(frame, neck_, time_ - back);
}

} // namespace runner

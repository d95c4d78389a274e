#pragma once

#include "hero.hpp"

namespace runner {

struct Enemy {
    enum class Kind : std::uint8_t {
        crab,   ///< Walks to and fro, and takes two hits.
        wasp,   ///< Flies a figure of eight.
        urchin, ///< Cannot be beaten.
    };

    Kind kind{};
    Body body;
    int health = 1;
    Vec2 home = body.position;
    double facing = -1;
    double flash = 0; ///< 1 when it is hit, and then falls to 0.
};

enum class Phase : std::uint8_t { playing, won, lost };

/// The rules of the game, in plain structs that know nothing of drawing.
struct World {
    explicit World(const Level& level);

    void step(const Controls& controls, const Level& level, double dt);

    /// The middle of the lighthouse's lamp.
    [[nodiscard]] Vec2 lamp() const { return lighthouse - Vec2(0, 80); }

    Hero hero;
    std::vector<Enemy> enemies;
    std::vector<Vec2> gems; ///< Those that are left.
    Vec2 lighthouse;
    int collected = 0;

    Phase phase = Phase::playing;
    double time = 0;
    double ended = 0;          ///< The time at which it was won or lost.
    double freeze = 0;         ///< Seconds for which all stands still, to give a hit some weight.
    std::vector<Event> events; ///< Of the last step.
};

} // namespace runner

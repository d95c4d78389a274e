#pragma once

#include "level.hpp"

#include <cstdint>

namespace runner {

/// What the player asks for in one step.
struct Controls {
    double run = 0;    ///< From -1, left, to 1.
    bool jump = false; ///< Just pressed.
    bool rise = false; ///< Jump is held.
    bool dive = false;
    bool dash = false; ///< Just pressed.
};

/// Something that happened in a step. The rules say what, and effects.cpp decides how it looks.
struct Event {
    enum class Kind : std::uint8_t { dust, splash, bubble, gem, hit, firework };

    Kind kind{};
    Vec2 position;
};

struct Hero {
    static constexpr int most_hearts = 3;
    static constexpr double patience = 0.12; ///< Seconds by which a jump may be early or late.

    Body body;
    double facing = 1;
    int hearts = most_hearts;
    bool may_dash = true; ///< Once between landings.

    // Seconds that are left of each.
    double dashing = 0;
    double dash_rest = 0;
    double footing = 0;   ///< A jump still works just after leaving a ledge,
    double jump_wish = 0; ///< and when asked for just before landing.
    double stunned = 0;
    double safe = 0;

    [[nodiscard]] bool swimming() const { return body.box().center().y > Level::sea; }

    void step(const Controls& controls, const Level& level, double dt, std::vector<Event>& events);
};

} // namespace runner

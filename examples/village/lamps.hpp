#pragma once

#include "components.hpp"

namespace village {

struct Progress {
    int lit = 0;
    int lamps = 0; ///< Not counting the bonfire.
    bool won = false;
};

/// Lights what is within reach of `lantern`.
Progress light_lamps(Scene& scene, Vec2 lantern);

} // namespace village

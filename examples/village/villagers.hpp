#pragma once

#include "level.hpp"

namespace village {

/// Walks each villager on by a step. The one who is `talking` stands and faces the player.
void step_villagers(Level& level, Entity talking, bool celebrating, double dt);

/// What a villager has to say just now.
const std::string& words_of(const Scene& scene, Entity villager);

} // namespace village

#pragma once

#include <diorama/app/input.hpp>

namespace village {

/// What the player asks for in one step, by whichever device.
struct Controls {
    diorama::Vec2 walk; ///< No longer than 1.
    bool talk = false;
    bool restart = false;
    bool quit = false;
};

Controls read_controls(const diorama::Input& input);

} // namespace village

#pragma once

#include <cstdint>

namespace diorama {

/// What happens when an animation or a tween comes to its end.
enum class Loop : std::uint8_t {
    loop,      ///< It starts again.
    once,      ///< It holds its last frame or key.
    ping_pong, ///< It runs back at the same pace, and shows each end once.
};

} // namespace diorama

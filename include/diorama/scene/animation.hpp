#pragma once

#include <diorama/core/rect.hpp>

#include <cstdint>

namespace diorama {

/// What happens when an animation or a tween comes to its end.
enum class Loop : std::uint8_t {
    loop,      ///< It starts again.
    once,      ///< It holds its last frame or key.
    ping_pong, ///< It runs back at the same pace, and shows each end once.
};

/// Drives the frame of its entity's Sprite from a grid of cells. Frames run on into the next row.
struct Animation {
    Size frame_size;     ///< Of a cell, in texels.
    int row = 0;         ///< Of the first frame.
    int first = 0;       ///< The column of the first frame.
    int frames = 1;      ///< How many there are.
    int margin = 0;      ///< Texels around the grid.
    int spacing = 0;     ///< Texels between cells.
    double duration = 1; ///< Seconds to show every frame once.
    double speed = 1;    ///< Multiplies time; a negative one runs backward.
    Loop loop = Loop::loop;
    double time = 0; ///< Seconds played. Each step adds to it; set it to seek. It is not saved.

    /// Which frame shows at `time`, from 0. On a boundary it is the new one, despite rounding.
    [[nodiscard]] int index() const;

    /// The texels of a frame in a texture of that size. Throws Error when they leave the texture.
    [[nodiscard]] PixelRect cell(int frame, Size texture) const;

    friend constexpr bool operator==(const Animation&, const Animation&) = default;
};

} // namespace diorama

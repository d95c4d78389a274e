#pragma once

#include "draw/bounds.hpp"

#include <diorama/draw/frame.hpp>

#include <optional>

namespace diorama::internal::content {

/// How a frame will show a flat thing whose y runs down the picture. Its pixels are the output's, or under
/// pixel art those of the grid.
struct Showing {
    /// The most pixels that one of its units covers.
    double scale = 0;
    /// The pixel that its origin is on, when it is upright, unmirrored and scaled alike on both axes.
    std::optional<Vec2> origin;
    /// The part of it that may be seen, in its own units.
    draw::Bounds seen;
    /// Its y runs against that of its space.
    bool y_up = false;
};

/// Where several cameras see `bounds`, the one that enlarges it most decides.
Showing showing_of(const Frame& frame, const Rect& bounds, const Affine& place, const Style& style);

} // namespace diorama::internal::content

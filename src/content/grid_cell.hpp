#pragma once

#include <diorama/content/animation.hpp>
#include <diorama/core/error.hpp>

namespace diorama::internal::content {

/// As Animation::cell(), but a texture that has been replaced by a smaller one is not an Error: the cell is
/// then where it was in one of the `largest` size, and is cut when it is drawn.
inline PixelRect grid_cell(const Animation& animation, int frame, Size texture, Size largest) {
    try {
        return animation.cell(frame, texture);
    } catch (const Error&) {
        if (largest.empty() || largest == texture) {
            throw;
        }
        return animation.cell(frame, largest);
    }
}

} // namespace diorama::internal::content

#pragma once

#include <diorama/draw/sprite.hpp>

namespace diorama {
class Resources;
struct SheetFrame;
} // namespace diorama

namespace diorama::internal::content {

/// What a sprite is known to have set for itself, even to the value that a frame would give it.
struct OwnFit {
    bool pivot = false;
    bool slice = false;
};

/// Where a sprite's pivot and nine-slice are.
struct Fit {
    Vec2 pivot = Sprite().pivot;
    std::optional<Slice> slice;
};

/// The frame of a sheet that is this texture, if it has a pivot or a nine-slice; else null.
const SheetFrame* fitted_frame(const Resources& resources, TextureId texture);

/// What showing `texture` gives a sprite that sets neither.
Fit fit_of(const Resources& resources, TextureId texture, bool y_up);

/// As show_frame().
void fit_frame(Sprite& sprite, TextureId frame, const Resources& resources, bool y_up, OwnFit own);

} // namespace diorama::internal::content

#pragma once

#include <diorama/content/sheet.hpp>

namespace diorama {

/// The frame of that name in the sheet of `texture`, on any of its pages. Throws Error when there is none.
TextureId frame_named(const Resources& resources, TextureId texture, std::string_view name);

/// Makes a sprite show a frame of a sheet, with that frame's pivot and nine-slice unless it has its own. One
/// is its own when it is neither the default nor that of the frame that it showed. Pass `y_up` for a sprite
/// in a world whose y points up.
void show_frame(Sprite& sprite, TextureId frame, const Resources& resources, bool y_up = false);

/// A sprite that shows the named frame, with its pivot and nine-slice.
Sprite sheet_sprite(const Resources& resources, TextureId texture, std::string_view name, bool y_up = false);

} // namespace diorama

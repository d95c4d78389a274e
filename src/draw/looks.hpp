#pragma once

#include "draw/records.hpp"

#include <vector>

namespace diorama::internal::draw {

struct TextureSlot;

inline constexpr Vec2 untextured_size{100, 100};

/// The texels that a sprite shows, from the top-left. Throws Error when they leave the texture, unless it
/// was once large enough.
PixelRect checked_frame(const Sprite& sprite, const TextureSlot& texture);

/// Appends the looks that show a sprite, one or up to nine for a nine-slice, and returns the size that the
/// sprite has when it gives none. Throws Error for a frame or slice that the texture cannot supply. There are
/// none for a frame that the texture has lost all of.
Vec2 add_looks(const Sprite& sprite, const TextureSlot& texture, std::vector<Look>& looks);

} // namespace diorama::internal::draw

#pragma once

#include "draw/records.hpp"

#include <vector>

namespace diorama::draw {

struct TextureSlot;

/// Appends the looks that show a sprite, one or up to nine for a nine-slice, and returns the size that the
/// sprite has when it gives none. Throws Error for a frame or slice that the texture cannot supply.
Vec2 add_looks(const Sprite& sprite, const TextureSlot& texture, std::vector<Look>& looks);

} // namespace diorama::draw

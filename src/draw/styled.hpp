#pragma once

#include <diorama/draw/sprite.hpp>

namespace diorama::internal::draw {

/// The sprite with all of a style's fields: the reverse of Sprite::style().
constexpr Sprite styled(Sprite sprite, const Style& style) {
    // Naming every member makes a new one fail to compile until it is copied too.
    const auto& [color, layer, order, material, custom, space, parallax, lit, masked, sort_offset, sort_key,
                 clip_rect] = style;
    sprite.color = color;
    sprite.layer = layer;
    sprite.order = order;
    sprite.material = material;
    sprite.custom = custom;
    sprite.space = space;
    sprite.parallax = parallax;
    sprite.lit = lit;
    sprite.masked = masked;
    sprite.sort_offset = sort_offset;
    sprite.sort_key = sort_key;
    sprite.clip_rect = clip_rect;
    return sprite;
}

} // namespace diorama::internal::draw

#include "draw/looks.hpp"

#include "draw/checks.hpp"
#include "draw/store.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace diorama::internal::draw {
namespace {

/// What a sprite says about one axis. The two axes never depend on each other.
struct AxisRule {
    int start; ///< The frame, in the texture.
    int texels;
    int offset; ///< See TextureSlot.
    int stored_start;
    int stored_texels;
    double size;
    bool flip;
    double uv_offset;
    double uv_scale;
    double tile_size;
    double tile_spacing;
    int border_before;
    int border_after;
    bool sliced;
    double share_from; ///< The stretch of the sprite that these texels fill: all, unless some were lost.
    double share;
};

/// A stretch of a sprite along one axis, as fractions of its size, and the texels shown there.
struct Piece {
    double from = 0;
    double to = 1;
    double texel_from = 0;
    double texel_to = 1;
    FrameAxis axis;
};

/// The texels from `start` within the frame, as a frame of their own.
FrameAxis frame_axis(const AxisRule& rule, int start, int texels) {
    const int origin = rule.start + start;
    const int low = rule.stored_start - origin;
    const int high = low + rule.stored_texels - 1;
    return {.offset = rule.offset + origin,
            .size = texels,
            .first = std::clamp(0, low, high),
            .last = std::clamp(texels - 1, low, high)};
}

Piece whole(const AxisRule& rule) {
    Piece piece{.texel_from = rule.uv_offset * rule.texels, .axis = frame_axis(rule, 0, rule.texels)};
    double copies = 1;
    if (rule.tile_size > 0) {
        copies = rule.size / rule.tile_size;
        piece.axis.period = static_cast<float>(rule.texels * (1 + rule.tile_spacing / rule.tile_size));
    }
    piece.texel_to = piece.texel_from + rule.uv_scale * copies * rule.texels;
    require_finite(
        "the texels that uv_offset, uv_scale and tile_size span",
        {static_cast<float>(piece.texel_from), static_cast<float>(piece.texel_to), piece.axis.period, 0});
    return piece;
}

std::size_t sliced(const AxisRule& rule, SliceFill fill, std::span<Piece, 3> pieces) {
    const int before = rule.border_before;
    const int after = rule.border_after;
    const double room = std::max<double>(rule.size, before + after);
    const double middle_from = before / room;
    const double middle_to = room == before + after ? middle_from : 1 - after / room;
    std::size_t count = 0;
    const auto add = [&](double from, double to, int start, int texels, bool tiled) {
        if (to > from) {
            Piece piece{from, to, 0, tiled ? room - before - after : texels, frame_axis(rule, start, texels)};
            piece.axis.period = tiled ? static_cast<float>(texels) : 0;
            piece.axis.clamp = true;
            piece.axis.before = start;
            piece.axis.after = rule.texels - start - texels;
            pieces[count++] = piece;
        }
    };
    add(0, middle_from, 0, before, false);
    // Borders that meet leave no texel for the middle, which then repeats the one beside it.
    add(middle_from, middle_to, std::min(before, rule.texels - 1), std::max(1, rule.texels - before - after),
        fill == SliceFill::tile);
    add(middle_to, 1, rule.texels - after, after, false);
    return count;
}

std::span<Piece> cut(const AxisRule& rule, const Sprite& sprite, std::span<Piece, 3> room) {
    std::size_t count = 1;
    if (rule.sliced) {
        count = sliced(rule, sprite.slice_fill, room);
    } else {
        room[0] = whole(rule);
        room[0].from = rule.share_from;
        room[0].to = rule.share_from + rule.share;
    }
    if (rule.flip) {
        for (Piece& piece : room.first(count)) {
            piece = {1 - piece.to, 1 - piece.from, piece.texel_to, piece.texel_from, piece.axis};
        }
    }
    return room.first(count);
}

/// None when the sprite is not sliced, or its texture has become too small for that.
std::optional<Slice> checked_slice(const Sprite& sprite, Size frame, bool shrunk) {
    if (!sprite.slice || !sprite.texture) {
        return sprite.slice ? std::optional(Slice()) : std::nullopt;
    }
    const auto [left, top, right, bottom] = *sprite.slice;
    const bool negative = std::min({left, top, right, bottom}) < 0;
    if (negative || left > frame.width - right || top > frame.height - bottom) {
        if (shrunk && !negative) {
            return std::nullopt;
        }
        throw Error(fmt::format(
            "the slice {} {} the frame of {} x {} texels", describe({left, top, right, bottom}),
            negative ? "has a negative border in" : "has borders wider than", frame.width, frame.height));
    }
    return sprite.slice;
}

} // namespace

PixelRect checked_frame(const Sprite& sprite, const TextureSlot& texture) {
    if (!sprite.frame || !sprite.texture) {
        return {0, 0, texture.size.width, texture.size.height};
    }
    PixelRect frame = *sprite.frame;
    if (!frame.fits(texture.largest)) {
        require_within("the frame", frame, texture.size);
    }
    if (sprite.frame_origin == FrameOrigin::bottom_left) {
        frame.y = texture.size.height - frame.bottom();
    }
    return frame;
}

Vec2 add_looks(const Sprite& sprite, const TextureSlot& texture, std::vector<Look>& looks) {
    require_finite("pivot", sprite.pivot);
    require_finite("uv_offset", sprite.uv_offset);
    require_finite("uv_scale", sprite.uv_scale);
    require_not_negative("tile_size", {sprite.tile_size.x, sprite.tile_size.y});
    require_not_negative("tile_spacing", {sprite.tile_spacing.x, sprite.tile_spacing.y});
    const PixelRect wanted = checked_frame(sprite, texture);
    const PixelRect frame = intersection(wanted, {0, 0, texture.size.width, texture.size.height});
    const std::optional<Slice> borders = checked_slice(sprite, frame.size(), texture.shrunk());
    const Slice slice = borders.value_or(Slice());
    const Vec2 natural = sprite.texture ? wanted.size().vec() : untextured_size;
    const Vec2 size = sprite.size.value_or(natural);
    require_not_negative("size", {size.x, size.y});
    if (frame.empty()) {
        return natural;
    }
    const Vec2 share_from = Vec2(frame.x - wanted.x, frame.y - wanted.y) / wanted.size().vec();
    const Vec2 share = frame.size().vec() / wanted.size().vec();

    std::array<Piece, 3> across;
    std::array<Piece, 3> down;
    const auto columns =
        cut({frame.x, frame.width, texture.offset_x, texture.stored.x, texture.stored.width, size.x,
             sprite.flip_x, sprite.uv_offset.x, sprite.uv_scale.x, sprite.tile_size.x, sprite.tile_spacing.x,
             slice.left, slice.right, borders.has_value(), share_from.x, share.x},
            sprite, across);
    const auto rows =
        cut({frame.y, frame.height, texture.offset_y, texture.stored.y, texture.stored.height, size.y,
             sprite.flip_y, sprite.uv_offset.y, sprite.uv_scale.y, sprite.tile_size.y, sprite.tile_spacing.y,
             slice.top, slice.bottom, borders.has_value(), share_from.y, share.y},
            sprite, down);
    const Vec2 pivot = sprite.pivot;
    for (const Piece& row : rows) {
        for (const Piece& column : columns) {
            looks.push_back({column.from - pivot.x, row.from - pivot.y, column.to - pivot.x, row.to - pivot.y,
                             1 - 2 * pivot.y, column.texel_from, row.texel_from, column.texel_to,
                             row.texel_to, column.axis, row.axis, sprite.texture ? sprite.texture.index : 0});
        }
    }
    return natural;
}

} // namespace diorama::internal::draw

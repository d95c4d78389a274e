#include "content/map_drawing.hpp"

#include "draw/bounds.hpp"
#include "draw/frame_data.hpp"
#include "draw/styled.hpp"

#include <diorama/draw/frame.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::internal::content {
namespace {

/// A repeated picture ends this far from the middle of the view, while floats still tell its texels apart.
constexpr double farthest_repeat = 1 << 19;

/// Draws a sprite that is given in a layer's pixels.
void draw_upright(Sprite sprite, Frame& frame, const Affine& place, const Style& style, bool y_up) {
    if (y_up) {
        sprite.position.y = -sprite.position.y;
        sprite.rotation = -sprite.rotation;
        sprite.pivot.y = 1 - sprite.pivot.y;
    }
    Style own = style;
    own.color = sprite.color * style.color;
    frame.draw(draw::styled(sprite, own), place);
}

/// What any camera may show of a draw in this style, in its space.
draw::Bounds seen_in(const Frame& frame, const Style& style, double z) {
    const Layer layer = frame.layers()[style.layer];
    const Space space = style.space.value_or(layer.space);
    if (space != Space::world) {
        return {{}, space == Space::view ? frame.viewport().view_size() : frame.output().size.vec()};
    }
    draw::Bounds seen;
    const auto add = [&](const Viewport& viewport) {
        const Viewport shifted =
            viewport.with_parallax(layer.parallax * style.parallax, layer.parallax_origin);
        seen.add(draw::Bounds::of(shifted.visible_bounds(z)));
    };
    for (const Camera& camera : frame.cameras()) {
        add({frame.output(), frame.view(), camera});
    }
    for (const draw::TargetDraw& target : draw::FrameData::of(frame).passes.targets) {
        if (target.frame == nullptr) {
            add({{target.picture->size()}, {.y_up = frame.view().y_up}, target.camera});
        }
    }
    add(frame.viewport());
    return seen;
}

/// Widens one axis of a picture to whole copies that cover the view from `low` to `high`, with one to spare.
void repeat(Sprite& sprite, double Vec2::* axis, double low, double high) {
    Vec2 corner = sprite.position.xy();
    const double period = (*sprite.size).*axis;
    const double middle = (low + high) / 2;
    const double first = std::floor((std::max(low, middle - farthest_repeat) - corner.*axis) / period) - 1;
    const double last = std::ceil((std::min(high, middle + farthest_repeat) - corner.*axis) / period) + 1;
    corner.*axis += first * period;
    sprite.position = {corner, sprite.position.z};
    sprite.tile_size.*axis = period;
    (*sprite.size).*axis = (last - first) * period;
}

void draw_picture(Sprite sprite, const MapLayer& layer, Frame& frame, const Affine& place,
                  const Style& style) {
    const bool y_up = points_up(frame, style);
    const std::optional<Affine> back = place.inverse();
    const Vec2 size = sprite.size.value_or(sprite.frame ? sprite.frame->size().vec() : Vec2());
    if ((layer.repeat_x || layer.repeat_y) && back && size.x > 0 && size.y > 0) {
        const draw::Bounds seen = seen_in(frame, style, place.position.z).through(*back);
        sprite.position -= sprite.pivot * size;
        sprite.pivot = {};
        sprite.size = size;
        if (layer.repeat_x) {
            repeat(sprite, &Vec2::x, seen.min.x, seen.max.x);
        }
        if (layer.repeat_y) {
            repeat(sprite, &Vec2::y, y_up ? -seen.max.y : seen.min.y, y_up ? -seen.min.y : seen.max.y);
        }
    }
    draw_upright(sprite, frame, place, style, y_up);
}

} // namespace

Sprite cell_sprite(const MapTile& tile, std::uint32_t shown, const Tilesets& tilesets, Vec2 cell_size) {
    const std::optional<Vec2> own = tilesets.size(tile.id);
    const Vec2 size = own && !tilesets.tileset_of(tile.id)->fit_cell ? *own : cell_size;
    MapTile picture = tile;
    picture.id = shown;
    Sprite sprite = tilesets.sprite(picture, size);
    sprite.position.y += cell_size.y - size.y;
    return sprite;
}

Sprite object_sprite(const MapObject& object, std::uint32_t shown, const Tilesets& tilesets) {
    MapTile tile = object.tile;
    tile.id = shown;
    tile.flip_x = tile.flip_x != (object.size.x < 0);
    tile.flip_y = tile.flip_y != (object.size.y < 0);
    const Vec2 size{std::abs(object.size.x), std::abs(object.size.y)};
    Sprite sprite = tilesets.sprite(tile, size);

    const Affine turn = Transform{object.position, object.rotation};
    const Vec2 middle = (Vec2(0.5, 0.5) - object.pivot) * object.size;
    const Vec2 center = turn.apply(middle - size / 2 + sprite.position.xy()).xy();
    const double below = (std::abs(turn.x_axis.y) * size.x + std::abs(turn.y_axis.y) * size.y) / 2;
    const Vec2 foot = turn.apply(middle).xy() + Vec2(0, below);
    sprite.rotation += object.rotation;
    sprite.pivot +=
        Affine(Transform{.rotation = -sprite.rotation}).apply_offset(foot - center) / *sprite.size;
    sprite.position = foot;
    return sprite;
}

bool points_up(const Frame& frame, const Style& style) {
    return frame.view().y_up && style.space.value_or(frame.layers()[style.layer].space) == Space::world;
}

void draw_map_layer(const MapLayer& layer, const Tilesets& tilesets, Frame& frame, const Affine& place,
                    const Style& style) {
    for (const Sprite& picture : layer.pictures) {
        draw_picture(picture, layer, frame, place, style);
    }
    if (layer.tiles) {
        layer.tiles->draw(frame, place, style);
    }
    const bool y_up = points_up(frame, style);
    for (const MapObject& object : layer.objects) {
        if (object.visible && has_picture(object)) {
            const std::uint32_t shown = tilesets.shown_at(object.tile.id, frame.time());
            draw_upright(object_sprite(object, shown, tilesets), frame, place, style, y_up);
        }
    }
}

} // namespace diorama::internal::content

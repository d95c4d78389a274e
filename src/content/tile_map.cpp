#include <diorama/content/tile_map.hpp>

#include "core/text.hpp"

#include <diorama/core/error.hpp>
#include <diorama/draw/frame.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace diorama {
namespace {

/// Says which layers a name means: those spelt just so, or failing any, those that differ only in case.
class Named {
public:
    Named(std::span<const MapLayer> layers, std::string_view name)
        : name_(name), exact_(std::ranges::find(layers, name, &MapLayer::name) != layers.end()) {}

    bool operator()(const MapLayer& layer) const {
        return exact_ ? layer.name == name_ : core::equal_ignoring_case(layer.name, name_);
    }

private:
    std::string_view name_;
    bool exact_;
};

Named known(std::span<const MapLayer> layers, std::string_view name) {
    const Named named(layers, name);
    if (std::ranges::none_of(layers, named)) {
        std::string list;
        for (const MapLayer& layer : layers) {
            list += fmt::format("{}\"{}\"", list.empty() ? "" : ", ", layer.name);
        }
        throw Error(
            fmt::format("the map has no layer \"{}\"; it has {}", name, list.empty() ? "none" : list));
    }
    return named;
}

/// The group around one of `layers`, or null. A group comes before its members, so a walk always ends.
const MapLayer* group_of(std::span<const MapLayer> layers, const MapLayer& layer) {
    if (!layer.parent) {
        return nullptr;
    }
    const auto index = static_cast<std::size_t>(&layer - layers.data());
    if (*layer.parent >= index || layers[*layer.parent].kind != MapLayerKind::group) {
        throw Error(fmt::format("the parent of the map layer \"{}\" is {}, which is not a group before it",
                                layer.name, *layer.parent));
    }
    return &layers[*layer.parent];
}

/// A layer's settings together with those of the groups around it.
struct Combined {
    bool visible = true;
    Color color;
    Vec2 offset;
    Vec2 parallax{1, 1};
};

Combined combine(std::span<const MapLayer> layers, const MapLayer& layer) {
    Combined all;
    for (const MapLayer* at = &layer; at != nullptr; at = group_of(layers, *at)) {
        all.visible = all.visible && at->visible;
        all.color = all.color * at->tint * colors::white.with_alpha(at->opacity);
        all.offset += at->offset;
        all.parallax = all.parallax * at->parallax;
    }
    return all;
}

/// The frame's layer for the map layer that is `number`-th from the bottom. The innermost route wins.
std::int32_t destination(std::span<const MapLayer> layers, const MapLayer& layer, std::int64_t number,
                         std::int32_t base, std::span<const LayerRoute> routes) {
    for (const MapLayer* at = &layer; at != nullptr; at = group_of(layers, *at)) {
        for (const LayerRoute& route : routes) {
            if (core::equal_ignoring_case(route.name, at->name) && Named(layers, route.name)(*at)) {
                return route.layer;
            }
        }
    }
    // Layers that run out of numbers share the last, where the sequence still keeps them in order.
    return static_cast<std::int32_t>(
        std::min<std::int64_t>(base + number, std::numeric_limits<std::int32_t>::max()));
}

} // namespace

TileMap::TileMap(Size size, Vec2 cell_size) : size_(size), cell_size_(cell_size) {
    if (size.empty() || !(cell_size.x > 0 && cell_size.y > 0) || !std::isfinite(cell_size.x + cell_size.y)) {
        throw Error(fmt::format("a map of {} x {} cells, each {} x {}, has no finite area", size.width,
                                size.height, cell_size.x, cell_size.y));
    }
}

Rect TileMap::canvas() const {
    Vec2 low;
    Vec2 high;
    for (const MapLayer& layer : layers_) {
        if (layer.kind != MapLayerKind::group) {
            const Vec2 offset = combine(layers_, layer).offset;
            low = {std::min(low.x, std::floor(offset.x)), std::min(low.y, std::floor(offset.y))};
            high = {std::max(high.x, std::ceil(offset.x)), std::max(high.y, std::ceil(offset.y))};
        }
    }
    return {low, size_.vec() * cell_size_ + high - low};
}

std::size_t TileMap::add_layer(MapLayer layer) {
    layers_.push_back(std::move(layer));
    try {
        group_of(layers_, layers_.back());
    } catch (const Error&) {
        layers_.pop_back();
        throw;
    }
    return layers_.size() - 1;
}

bool TileMap::has_layer(std::string_view name) const {
    return std::ranges::any_of(layers_, Named(layers_, name));
}

const MapLayer& TileMap::layer(std::string_view name) const {
    return *std::ranges::find_if(layers_, known(layers_, name));
}

MapLayer& TileMap::layer(std::string_view name) {
    return *std::ranges::find_if(layers_, known(layers_, name));
}

void TileMap::set_visible(std::string_view name, bool visible) {
    const Named named = known(layers_, name);
    for (MapLayer& layer : layers_) {
        layer.visible = named(layer) ? visible : layer.visible;
    }
}

void TileMap::show_only(std::span<const std::string> names) {
    std::vector<Named> wanted;
    for (const std::string& name : names) {
        wanted.push_back(known(layers_, name));
    }
    std::vector<bool> kept(layers_.size());
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        MapLayer& layer = layers_[i];
        const bool named = std::ranges::any_of(wanted, [&](const Named& name) { return name(layer); });
        kept[i] = named || (group_of(layers_, layer) != nullptr && kept[*layer.parent]);
        layer.visible = layer.visible && kept[i];
        for (const MapLayer* at = &layer; named && at != nullptr; at = group_of(layers_, *at)) {
            layers_[at - layers_.data()].visible = true;
        }
    }
}

std::int32_t TileMap::frame_layer(std::size_t index, std::int32_t base,
                                  std::span<const LayerRoute> routes) const {
    if (index >= layers_.size()) {
        throw Error(fmt::format("the map has {} layers, and so none at index {}", layers_.size(), index));
    }
    const std::span below = layers().first(index);
    const std::int64_t number =
        std::ssize(below) - std::ranges::count(below, MapLayerKind::group, &MapLayer::kind);
    return destination(layers_, layers_[index], number, base, routes);
}

void TileMap::draw(Frame& frame, const Affine& place, const Style& style,
                   std::span<const LayerRoute> routes) const {
    for (const LayerRoute& route : routes) {
        known(layers_, route.name);
    }
    const Layers& frame_layers = frame.layers();
    std::int64_t number = 0;
    for (const MapLayer& layer : layers_) {
        const Combined all = combine(layers_, layer);
        if (layer.tiles && all.visible) {
            Style own = style;
            own.layer = destination(layers_, layer, number, style.layer, routes);
            own.color = style.color * all.color;
            own.parallax = style.parallax * all.parallax;
            const bool y_up =
                frame.view().y_up && style.space.value_or(frame_layers[own.layer].space) == Space::world;
            Affine moved = place;
            moved.position = place.apply({all.offset.x, y_up ? -all.offset.y : all.offset.y});
            frame.draw(*layer.tiles, moved, own);
        }
        number += layer.kind == MapLayerKind::group ? 0 : 1;
    }
}

} // namespace diorama

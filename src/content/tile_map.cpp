#include <diorama/content/tile_map.hpp>

#include "content/map_drawing.hpp"
#include "core/text.hpp"

#include <diorama/core/error.hpp>
#include <diorama/draw/frame.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace diorama {

using namespace internal;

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

const MapLayer& tile_layer(std::span<const MapLayer> layers, std::string_view name) {
    const Named named = known(layers, name);
    const auto found =
        std::ranges::find_if(layers, [&](const MapLayer& layer) { return layer.tiles && named(layer); });
    if (found == layers.end()) {
        throw Error(fmt::format("the map's layer \"{}\" is not a tile layer", name));
    }
    return *found;
}

const MapLayer& own_layer(std::span<const MapLayer> layers, const MapLayer& layer) {
    if (std::less()(&layer, layers.data()) || !std::less()(&layer, layers.data() + layers.size())) {
        throw Error(fmt::format("the layer \"{}\" is a copy, or belongs to another map", layer.name));
    }
    return layers[&layer - layers.data()];
}

const MapObject* find_by(std::span<const MapLayer> layers, std::string MapObject::* key,
                         std::string_view value) {
    for (const MapLayer& layer : layers) {
        if (const auto found = std::ranges::find(layer.objects, value, key); found != layer.objects.end()) {
            return &*found;
        }
    }
    return nullptr;
}

/// Where a layer must be moved for its parallax to be about `origin`, since the frame's is about its own
/// layer's. An origin that was given to that layer stands.
Vec2 parallax_shift(const Frame& frame, const Style& style, Vec2 origin, Vec2 factor) {
    const Layer layer = frame.layers()[style.layer];
    const bool moves = !frame.cameras().empty() && style.space.value_or(layer.space) == Space::world;
    return moves && layer.parallax_origin == Vec2() ? origin * (factor - Vec2(1, 1)) : Vec2();
}

} // namespace

TileMap::TileMap(MapInfo info) : info_(std::move(info)) {
    validate(info_.layout);
}

TileMap::TileMap(Size size, Vec2 cell_size, Tilesets tilesets)
    : info_{{0, 0, size.width, size.height}, {cell_size}, {{}, size.vec() * cell_size}, std::move(tilesets)} {
    if (size.empty() || !(cell_size.x > 0 && cell_size.y > 0) || !std::isfinite(cell_size.x + cell_size.y)) {
        throw Error(fmt::format("a map of {} x {} cells, each {} x {}, has no finite area", size.width,
                                size.height, cell_size.x, cell_size.y));
    }
}

Rect TileMap::canvas() const {
    Vec2 low;
    Vec2 high;
    for (const MapLayer& layer : layers_) {
        if (layer.kind != MapLayerKind::group && info_.levels.empty()) {
            const Vec2 offset = combine(layers_, layer).offset;
            low = {std::min(low.x, std::floor(offset.x)), std::min(low.y, std::floor(offset.y))};
            high = {std::max(high.x, std::ceil(offset.x)), std::max(high.y, std::ceil(offset.y))};
        }
    }
    return {info_.bounds.min() + low, info_.bounds.size() + high - low};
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

const TileLayer& TileMap::tiles(std::string_view name) const {
    return *tile_layer(layers_, name).tiles;
}

TileLayer& TileMap::tiles(std::string_view name) {
    return const_cast<TileLayer&>(std::as_const(*this).tiles(name));
}

std::vector<std::size_t> TileMap::layers_within(std::string_view name) const {
    const Named named = known(layers_, name);
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        const std::optional<std::size_t> parent = layers_[i].parent;
        if (named(layers_[i]) || (parent && std::ranges::binary_search(found, *parent))) {
            found.push_back(i);
        }
    }
    return found;
}

const MapObject* TileMap::find_object(std::string_view name) const {
    return find_by(layers_, &MapObject::name, name);
}

MapObject* TileMap::find_object(std::string_view name) {
    return const_cast<MapObject*>(std::as_const(*this).find_object(name));
}

const MapObject* TileMap::find_object_by_id(std::string_view id) const {
    return find_by(layers_, &MapObject::id, id);
}

MapObject* TileMap::find_object_by_id(std::string_view id) {
    return const_cast<MapObject*>(std::as_const(*this).find_object_by_id(id));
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

bool TileMap::shows(const MapLayer& layer) const {
    return combine(layers_, own_layer(layers_, layer)).visible;
}

Affine TileMap::layer_place(const MapLayer& layer, const Affine& place, bool y_up) const {
    const Vec2 offset = combine(layers_, own_layer(layers_, layer)).offset;
    return place *
           Affine({layer.scale, 0}, content::upright({0, layer.scale}, y_up), content::upright(offset, y_up));
}

Cell TileMap::cell_at(std::string_view name, Vec2 world, const Affine& place, bool y_up) const {
    const MapLayer& layer = tile_layer(layers_, name);
    const std::optional<Affine> back = layer_place(layer, place, y_up).inverse();
    if (!back) {
        throw Error(
            fmt::format("the map's layer \"{}\" is scaled to nothing, so no cell is at any point", name));
    }
    return layer.tiles->layout().cell_at(back->apply(world).xy());
}

Vec2 TileMap::cell_center(std::string_view name, Cell cell, const Affine& place, bool y_up) const {
    const MapLayer& layer = tile_layer(layers_, name);
    return layer_place(layer, place, y_up).apply(layer.tiles->layout().center(cell)).xy();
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
    std::int64_t number = 0;
    for (const MapLayer& layer : layers_) {
        const Combined all = combine(layers_, layer);
        if (layer.kind != MapLayerKind::group && all.visible) {
            Style own = style;
            own.layer = destination(layers_, layer, number, style.layer, routes);
            own.color = style.color * all.color;
            own.parallax = style.parallax * all.parallax;
            own.material = style.material == MaterialId() ? layer.blend : style.material;
            const bool y_up = content::points_up(frame, own);
            const Vec2 origin = place.apply(content::upright(info_.parallax_origin, y_up)).xy();
            const Vec2 shift = parallax_shift(frame, own, origin, all.parallax);
            own.sort_offset -= shift;
            Affine moved =
                place * Affine({layer.scale, 0}, {0, layer.scale}, content::upright(all.offset, y_up));
            moved.position += shift;
            content::draw_map_layer(layer, info_.tilesets, frame, moved, own);
        }
        number += layer.kind == MapLayerKind::group ? 0 : 1;
    }
}

} // namespace diorama

#include <diorama/content/map_casters.hpp>

#include <diorama/content/tile_map.hpp>
#include <diorama/draw/frame.hpp>

#include <algorithm>

namespace diorama {

void MapCasters::add(Frame& frame, const TileMap& map, std::span<const std::string> layers,
                     const Affine& place, std::optional<double> height) {
    if (height != height_ || !std::ranges::equal(layers, names_) ||
        (!layers.empty() && !std::ranges::equal(map.layers(), map_names_, {}, &MapLayer::name))) {
        std::vector<Kept> found;
        for (const std::string& name : layers) {
            static_cast<void>(map.layer(name));
            for (const std::size_t index : map.layers_within(name)) {
                if (std::ranges::count(found, index, &Kept::layer) == 0) {
                    found.push_back({index});
                }
            }
        }
        kept_ = std::move(found);
        height_ = height;
        names_.assign(layers.begin(), layers.end());
        map_names_.resize(map.layers().size());
        std::ranges::transform(map.layers(), map_names_.begin(), &MapLayer::name);
    }
    for (Kept& kept : kept_) {
        const MapLayer& layer = map.layers()[kept.layer];
        if (!layer.tiles) {
            continue;
        }
        if (kept.revision != layer.tiles->revision()) {
            kept.casters = CasterSet(layer.tiles->outline(layer.tiles->cells()), height);
            kept.revision = layer.tiles->revision();
        }
        frame.add_caster(kept.casters, map.layer_place(layer, place, frame.view().y_up));
    }
}

} // namespace diorama

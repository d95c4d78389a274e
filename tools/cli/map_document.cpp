#include "map_document.hpp"

#include <diorama/draw/frame.hpp>
#include <diorama/io/assets.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace diorama::cli {
namespace {

/// Tiled's export rounds an edge on the middle of a pixel up, where coverage rounds it down. Moving the map
/// by the least step that a renderer sees makes them agree.
constexpr double nudge = 1.0 / 256;

/// Tiled's export rounds a layer's opacity down twice, to 256ths and then 255ths, which adds up over layers.
void round_opacities_as_tiled(std::span<MapLayer> layers) {
    for (MapLayer& layer : layers) {
        layer.opacity *= layer.parent ? layers[*layer.parent].opacity : 1;
    }
    for (MapLayer& layer : layers) {
        const double level = std::floor(std::floor(layer.opacity * 256) * 255 / 256);
        layer.opacity = layer.kind == MapLayerKind::group ? 1 : level / 255;
    }
}

/// Tiled's export stacks objects by their y on the ground, which on a slanted map is not their y in the
/// picture.
void stack_objects_as_tiled(std::span<MapLayer> layers, const CellLayout& layout) {
    const Vec2 first = layout.center({0, 0});
    const auto to_ground = Affine(layout.center({1, 0}) - first, layout.center({0, 1}) - first, {}).inverse();
    const Orientation orientation = layout.lattice.orientation;
    if (!to_ground || (orientation != Orientation::isometric && orientation != Orientation::oblique)) {
        return;
    }
    for (MapLayer& layer : layers) {
        if (layer.top_down) {
            // Of two in a row, the later one made is on top.
            std::ranges::stable_sort(layer.objects, {}, [&](const MapObject& object) {
                return std::tuple<double, std::size_t, std::string_view>(
                    std::round(to_ground->apply(object.position).y * 65536), object.id.size(), object.id);
            });
        }
    }
}

/// What the editor shows of a layer that is data to a game; empty when there is nothing.
std::string_view editor_marks(const MapLayer& layer, bool ldtk) {
    const auto is_mark = [](const MapObject& object) {
        return object.visible && !object.tile && !object.text;
    };
    if (std::ranges::any_of(layer.objects, is_mark)) {
        return ldtk ? "entities" : "shapes";
    }
    return layer.tiles && layer.tiles->has_values() && !layer.tiles->has_tiles() ? "int grid values" : "";
}

class MapDocument final : public Document {
public:
    explicit MapDocument(TileMap map)
        : map_(std::move(map)), canvas_(map_.canvas()), size_(natural_size(canvas_.size())) {
        if (!is_ldtk()) {
            round_opacities_as_tiled(map_.layers());
            stack_objects_as_tiled(map_.layers(), map_.info().layout);
        }
    }

    [[nodiscard]] std::string_view kind() const override { return "map"; }
    [[nodiscard]] Size size() const override { return size_; }

    void step(double seconds) override { time_ += seconds; }
    void advance_to(double seconds, const Output& /*output*/) override { time_ = seconds; }

    void draw(Frame& frame) override {
        show_whole(frame, size_);
        frame.set_time(time_);
        const double shift = is_ldtk() ? 0 : nudge / frame.viewport().scale();
        map_.draw(frame, Transform{.position = Vec2(shift, shift) - canvas_.min()});
    }

    [[nodiscard]] std::vector<DocumentLayer> layers() const override {
        std::vector<DocumentLayer> list;
        for (const MapLayer& layer : map_.layers()) {
            list.push_back({layer.name, layer.visible});
        }
        return list;
    }

    [[nodiscard]] std::vector<NameList> lists() const override {
        return is_ldtk() ? std::vector<NameList>{{"levels", map_.info().levels}} : std::vector<NameList>();
    }

    [[nodiscard]] std::vector<std::string> undrawn() const override {
        std::vector<std::string> lines;
        for (const MapLayer& layer : map_.layers()) {
            if (const std::string_view marks = editor_marks(layer, is_ldtk());
                !marks.empty() && map_.shows(layer)) {
                lines.push_back(
                    fmt::format("the layer \"{}\" has {}, which are not drawn", layer.name, marks));
            }
        }
        return lines;
    }

    void set_visible(std::string_view layer, bool visible) override { map_.set_visible(layer, visible); }
    void show_only(std::span<const std::string> layers) override { map_.show_only(layers); }

private:
    [[nodiscard]] bool is_ldtk() const { return !map_.info().levels.empty(); }

    TileMap map_;
    Rect canvas_;
    Size size_;
    double time_ = 0;
};

} // namespace

std::unique_ptr<Document> open_map(const std::filesystem::path& path, std::string_view level,
                                   Assets& assets) {
    return std::make_unique<MapDocument>(
        assets.tile_map(path, {.level = std::string(level), .filter = Filter::nearest}));
}

} // namespace diorama::cli

#include "document.hpp"

#include "font_document.hpp"
#include "scene_document.hpp"

#include <diorama/core/limits.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/io/assets.hpp>
#include <diorama/io/file_kind.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace diorama::cli {
namespace {

/// Fits a picture to the output, with nothing behind or beside it.
void show_whole(Frame& frame, Size size) {
    frame.set_view({.size = size.vec(), .bars = colors::transparent});
    frame.set_cameras({});
}

/// Tiled's export puts each layer on the nearest pixel. It rounds a half up, where coverage rounds it down.
void round_offsets(std::span<MapLayer> layers) {
    for (MapLayer& layer : layers) {
        layer.offset += layer.parent ? layers[*layer.parent].offset : Vec2();
    }
    for (MapLayer& layer : layers) {
        const Vec2 nearest{std::floor(layer.offset.x + 0.5), std::floor(layer.offset.y + 0.5)};
        layer.offset = layer.kind == MapLayerKind::group ? Vec2() : nearest;
    }
}

class ImageDocument final : public Document {
public:
    ImageDocument(const std::filesystem::path& path, Assets& assets)
        : texture_(assets.texture(path, Filter::nearest)), size_(assets.resources().size(texture_)) {}

    [[nodiscard]] std::string_view kind() const override { return "image"; }
    [[nodiscard]] Size size() const override { return size_; }

    void draw(Frame& frame) override {
        show_whole(frame, size_);
        frame.draw(Sprite{.texture = texture_, .pivot = {0, 0}});
    }

    void set_visible(std::string_view layer, bool /*visible*/) override {
        throw Error(fmt::format("an image has no layers, and so no \"{}\"", layer));
    }

    void show_only(std::span<const std::string> layers) override {
        for (const std::string& layer : layers) {
            set_visible(layer, true);
        }
    }

private:
    TextureId texture_;
    Size size_;
};

class MapDocument final : public Document {
public:
    MapDocument(const std::filesystem::path& path, Assets& assets)
        : map_(assets.tile_map(path, Filter::nearest)), canvas_(map_.canvas()),
          size_(natural_size(canvas_.size())) {
        round_offsets(map_.layers());
    }

    [[nodiscard]] std::string_view kind() const override { return "map"; }
    [[nodiscard]] Size size() const override { return size_; }

    void draw(Frame& frame) override {
        show_whole(frame, size_);
        map_.draw(frame, Transform{.position = -canvas_.min()});
    }

    [[nodiscard]] std::vector<DocumentLayer> layers() const override {
        std::vector<DocumentLayer> list;
        for (const MapLayer& layer : map_.layers()) {
            list.push_back({layer.name, layer.visible});
        }
        return list;
    }

    void set_visible(std::string_view layer, bool visible) override { map_.set_visible(layer, visible); }
    void show_only(std::span<const std::string> layers) override { map_.show_only(layers); }

private:
    TileMap map_;
    Rect canvas_;
    Size size_;
};

} // namespace

Size natural_size(Vec2 size) {
    if (!(size.x <= limits::output_side && size.y <= limits::output_side)) {
        throw Error(fmt::format("its picture of {} x {} pixels is past the limit of {} pixels a side, or {} "
                                "with --region",
                                size.x, size.y, limits::picture_side, limits::output_side));
    }
    const auto whole = [](double side) { return static_cast<int>(std::lround(std::max(1.0, side))); };
    return {whole(size.x), whole(size.y)};
}

std::unique_ptr<Document> open_document(const std::filesystem::path& path, Assets& assets) {
    return on_behalf_of(path, [&]() -> std::unique_ptr<Document> {
        switch (file_kind(path)) {
        case FileKind::image:
            return std::make_unique<ImageDocument>(path, assets);
        case FileKind::map:
            return std::make_unique<MapDocument>(path, assets);
        case FileKind::font:
            return open_font(path, assets);
        case FileKind::scene:
            break;
        }
        return open_scene(path, assets);
    });
}

} // namespace diorama::cli

#include "io/aseprite/file.hpp"
#include "io/decompress.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace diorama::internal::io::aseprite {
namespace {

/// Linked cels let a small file ask for any amount of work.
constexpr std::int64_t most_blended = std::int64_t{1} << 31;

/// A cel to paint; with none, a group to paint by itself first.
struct Stroke {
    std::size_t layer = 0;
    const Cel* cel = nullptr;
};

/// The strokes of a frame, back to front, by the group that they are painted into.
using Strokes = std::map<std::optional<std::size_t>, std::vector<Stroke>>;

class Flattener {
public:
    Flattener(const File& file, SheetDraft& draft)
        : file_(file), draft_(draft), unpacked_(file.blocks.size()), row_(file.size.width) {
        std::map<std::optional<std::size_t>, int> counts;
        for (const Layer& layer : file.layers) {
            shown_.push_back(layer.visible && (!layer.parent || shown_[*layer.parent]) && can_draw(layer));
            ranks_.push_back(counts[holder(layer)]++);
            backdrop_ = backdrop_ || (layer.background && shown_.back() && file.pixel_bytes == 1);
        }
    }

    std::vector<Image> flatten() {
        check_cost();
        std::vector<Image> images;
        for (const Frame& frame : file_.frames) {
            palette_ = file_.palettes[frame.palette];
            // The index that is clear on other layers is a colour like any other on the background.
            const Pixel behind = std::exchange(palette_[file_.clear_index], {});
            paint(strokes_of(frame), std::nullopt,
                  images.emplace_back(file_.size, backdrop_ ? behind : Pixel()));
        }
        return images;
    }

private:
    [[nodiscard]] bool can_draw(const Layer& layer) const {
        const auto tileset = file_.tilesets.find(layer.tileset);
        const bool no_tiles = tileset == file_.tilesets.end() || !tileset->second.block;
        const char* why = layer.reference                                  ? "is a reference layer"
                          : layer.kind == Layer::Kind::unknown             ? "is of an unknown kind"
                          : layer.kind == Layer::Kind::tilemap && no_tiles ? "has no tiles in this file"
                                                                           : nullptr;
        if (why != nullptr) {
            draft_.warn({}, fmt::format("the layer \"{:.200}\" {}, and is not drawn", layer.name, why));
        }
        return why == nullptr;
    }

    [[nodiscard]] std::optional<std::size_t> holder(const Layer& layer) const {
        return file_.groups_blend ? layer.parent : std::nullopt;
    }

    [[nodiscard]] Strokes strokes_of(const Frame& frame) const {
        Strokes strokes;
        for (const auto& [index, cel] : frame.cels) {
            const Layer::Kind kind = file_.layers[index].kind;
            if (!shown_[index] || kind != (cel.tiles ? Layer::Kind::tilemap : Layer::Kind::image)) {
                continue;
            }
            // A group's first stroke makes it a stroke of the group around it.
            for (Stroke stroke{index, &cel};;) {
                const std::optional<std::size_t> group = holder(file_.layers[stroke.layer]);
                strokes[group].push_back(stroke);
                if (!group || strokes[group].size() > 1) {
                    break;
                }
                stroke = {*group};
            }
        }
        for (auto& [group, list] : strokes) {
            std::ranges::sort(list, {}, [&](const Stroke& stroke) {
                const int z = stroke.cel != nullptr ? stroke.cel->z_index : 0;
                return std::tuple(!file_.layers[stroke.layer].background, ranks_[stroke.layer] + z, z);
            });
        }
        return strokes;
    }

    /// The part of the canvas that a stroke covers.
    [[nodiscard]] PixelRect area_of(const Stroke& stroke) const {
        const PixelRect canvas{0, 0, file_.size.width, file_.size.height};
        if (stroke.cel == nullptr) {
            return canvas;
        }
        const Cel& cel = *stroke.cel;
        const Size unit = cel.tiles ? file_.tilesets.at(file_.layers[stroke.layer].tileset).tile : Size{1, 1};
        const auto side = [](std::int64_t count, int each) {
            return static_cast<int>(std::min<std::int64_t>(count * each, 1 << 20));
        };
        return intersection(
            canvas, {cel.x, cel.y, side(cel.size.width, unit.width), side(cel.size.height, unit.height)});
    }

    void check_cost() {
        // Each group that is being painted has a picture of its own.
        std::vector<int> depths;
        int deepest = 0;
        for (const Layer& layer : file_.layers) {
            deepest = std::max(deepest, depths.emplace_back(holder(layer) ? depths[*layer.parent] + 1 : 0));
        }
        draft_.spend(4 * file_.size.area() * (std::ssize(file_.frames) + deepest),
                     fmt::format("{} frames of {} x {} pixels", file_.frames.size(), file_.size.width,
                                 file_.size.height));
        constexpr std::int64_t least_cost = 256;
        std::int64_t blended = 0;
        for (const Frame& frame : file_.frames) {
            for (const auto& [group, list] : strokes_of(frame)) {
                for (const Stroke& stroke : list) {
                    blended += std::max(area_of(stroke).size().area(), least_cost);
                }
            }
            if (blended > most_blended) {
                draft_.fail({}, "its cels, over all frames, are past the limit of 2^31 pixels");
            }
        }
    }

    std::string_view unpack(std::size_t index) {
        const Block& block = file_.blocks[index];
        if (!block.compressed || block.length == 0) {
            return block.bytes;
        }
        std::string& bytes = unpacked_[index];
        try {
            if (bytes.empty()) {
                bytes = decompress(Compression::deflate, block.bytes, block.length);
            }
            if (bytes.size() < block.length) {
                throw Error(fmt::format("the data has {} bytes, and needs {}", bytes.size(), block.length));
            }
        } catch (const Error& error) {
            draft_.fail(fmt::format("byte {}", block.offset), error.cause());
        }
        return bytes;
    }

    [[nodiscard]] Pixel pixel_at(std::string_view pixels, std::size_t index) const {
        const auto byte = [&](int at) {
            return static_cast<std::uint8_t>(pixels[index * file_.pixel_bytes + at]);
        };
        switch (file_.pixel_bytes) {
        case 1:
            return palette_[byte(0)];
        case 2:
            return {byte(0), byte(0), byte(0), byte(1)};
        default:
            return {byte(0), byte(1), byte(2), byte(3)};
        }
    }

    /// (x, y) is in the cel.
    [[nodiscard]] Pixel tile_pixel(const Cel& cel, std::string_view cells, const Tileset& set,
                                   std::string_view tiles, int x, int y) const {
        const auto [width, height] = set.tile;
        const TileBits& bits = *cel.tiles;
        const std::size_t cell = static_cast<std::size_t>(y / height) * cel.size.width + x / width;
        const std::uint32_t number = little_endian(cells.substr(cell * bits.bytes, bits.bytes));
        const std::size_t tile = number & bits.index;
        int u = (number & bits.flip_x) != 0 ? width - 1 - x % width : x % width;
        int v = (number & bits.flip_y) != 0 ? height - 1 - y % height : y % height;
        if ((number & bits.flip_diagonal) != 0) {
            std::swap(u, v);
        }
        if (tile >= set.count || (tile == 0 && set.first_is_empty) || u >= width || v >= height) {
            return {};
        }
        return pixel_at(tiles, (tile * height + v) * width + u);
    }

    void paint_cel(const Stroke& stroke, Image& canvas) {
        const PixelRect area = area_of(stroke);
        if (area.empty()) {
            return;
        }
        const Cel& cel = *stroke.cel;
        const Layer& layer = file_.layers[stroke.layer];
        const std::string_view data = unpack(cel.block);
        const Tileset* set = cel.tiles ? &file_.tilesets.at(layer.tileset) : nullptr;
        const std::string_view tiles = set != nullptr ? unpack(*set->block) : std::string_view();
        const std::span<Pixel> row = std::span(row_).first(area.width);
        for (int y = area.y; y < area.bottom(); ++y) {
            const int v = y - cel.y;
            int u = area.x - cel.x;
            for (Pixel& pixel : row) {
                pixel = set != nullptr ? tile_pixel(cel, data, *set, tiles, u, v)
                                       : pixel_at(data, static_cast<std::size_t>(v) * cel.size.width + u);
                ++u;
            }
            blend_row({&canvas(area.x, y), row.size()}, row, layer.mode, scaled(cel.opacity, layer.opacity));
        }
    }

    void paint(const Strokes& strokes, std::optional<std::size_t> group, Image& canvas) {
        if (!strokes.contains(group)) {
            return;
        }
        for (const Stroke& stroke : strokes.at(group)) {
            if (stroke.cel != nullptr) {
                paint_cel(stroke, canvas);
                continue;
            }
            Image alone(file_.size);
            paint(strokes, stroke.layer, alone);
            const Layer& layer = file_.layers[stroke.layer];
            blend_row(canvas.pixels(), alone.pixels(), layer.mode, layer.opacity);
        }
    }

    const File& file_;
    SheetDraft& draft_;
    std::vector<bool> shown_;
    std::vector<int> ranks_; ///< Each layer's place among those that a z-index moves it through.
    bool backdrop_ = false;
    Palette palette_;
    std::vector<std::string> unpacked_;
    std::vector<Pixel> row_;
};

} // namespace

std::vector<Image> flatten(const File& file, SheetDraft& draft) {
    return Flattener(file, draft).flatten();
}

} // namespace diorama::internal::io::aseprite

#include "io/tiled/tilesets.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/file.hpp>
#include <diorama/draw/resources.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace diorama::io::tiled {
namespace {

constexpr std::uint32_t flipped_across = 0x80000000;
constexpr std::uint32_t flipped_down = 0x40000000;
constexpr std::uint32_t flipped_diagonally = 0x20000000;

/// Loads the file that an element's "source" names. An error tells of both files.
template <class Load>
auto load_source(const Element& element, const Context& context, Load&& load) {
    if (element.text("source").empty() || element.text("source").starts_with("data:")) {
        element.fail("the image names no file, and embedded images are not read");
    }
    try {
        return load(resolve_path(element.file->parent_path(), element.text("source"), context.log));
    } catch (const Error& error) {
        element.fail(error.what());
    }
}

/// How many tiles fit along one side of a sheet. Tiled asks for no margin at the far edge.
std::int64_t tiles_along(std::int64_t sheet, std::int64_t tile, std::int64_t margin, std::int64_t spacing) {
    return std::max<std::int64_t>(0, (sheet - margin + spacing) / (tile + spacing));
}

Pixel opaque_pixel(Color color) {
    const auto byte = [](float part) { return static_cast<std::uint8_t>(std::lround(part * 255)); };
    return {byte(color.r), byte(color.g), byte(color.b), 255};
}

} // namespace

class Tilesets::Tileset {
public:
    Tileset(const Element& entry, const Context& context) : context_(context), element_(&entry) {
        if (!entry.text("source").empty()) {
            external_ =
                load_source(entry, context, [](const auto& path) { return read_element(path, "tileset"); });
            element_ = &external_;
        }
        for (const Element& child : element_->children) {
            if (child.name == "tile") {
                tiles_[child.whole("id", 0)] = &child;
            }
        }
        if (const Element* image = element_->child("image")) {
            cut_sheet(*image);
        }
    }

    /// The tile, stood on the bottom-left corner of a cell.
    std::optional<Sprite> sprite(std::uint32_t id, std::uint32_t flags, Vec2 cell_size) {
        const std::optional<Sprite> own = picture(id);
        std::optional<Sprite> shown = own ? picture(first_frame(id)) : own;
        if (!shown) {
            return std::nullopt;
        }
        const bool to_grid = element_->choice("tilerendersize", {"tile", "grid"}) == 1;
        Vec2 room = to_grid ? cell_size : own->frame->size().vec();
        Vec2 scale = room / shown->frame->size().vec();
        shown->size = room;
        if (element_->choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1) {
            scale.x = scale.y = std::min(scale.x, scale.y);
            shown->size = shown->frame->size().vec() * scale;
        }

        shown->flip_x = (flags & flipped_across) != 0;
        shown->flip_y = (flags & flipped_down) != 0;
        if ((flags & flipped_diagonally) != 0) {
            // Swapping x with y is a flip and then a quarter turn, which also swaps the other two flips.
            shown->rotation = degrees(90);
            std::swap(shown->flip_x, shown->flip_y);
            shown->flip_y = !shown->flip_y;
            std::swap(room.x, room.y);
        }
        Vec2 center{room.x / 2, cell_size.y - room.y / 2};
        if (const Element* offset = element_->child("tileoffset")) {
            center += Vec2(offset->number("x", 0), offset->number("y", 0)) * scale;
        }
        shown->position = center;
        return shown;
    }

private:
    [[nodiscard]] TextureId load(const Element& image, std::optional<Pixel> key) const {
        return load_source(image, context_, [&](const auto& path) { return context_.texture(path, key); });
    }

    /// As in Tiled, the image decides the columns and the count, whatever the file says they were.
    void cut_sheet(const Element& image) {
        tile_ = {element_->whole("tilewidth", 1), element_->whole("tileheight", 1)};
        margin_ = element_->whole("margin", 0, 0);
        spacing_ = element_->whole("spacing", 0, 0);
        const std::optional<Color> key = image.color("trans");
        sheet_ = load(image, key ? std::optional(opaque_pixel(*key)) : std::nullopt);
        const Size size = context_.resources.size(sheet_);
        columns_ = tiles_along(size.width, tile_.width, margin_, spacing_);
        count_ = columns_ * tiles_along(size.height, tile_.height, margin_, spacing_);

        const int declared = image.whole("width", 0, 0);
        if (declared > 0 && tiles_along(declared, tile_.width, margin_, spacing_) != columns_) {
            context_.warn(
                image.remark(fmt::format("\"{}\" is {} pixels wide, not {}, so its tiles are renumbered",
                                         image.text("source"), size.width, declared)));
        }
    }

    [[nodiscard]] const Element* tile_part(std::uint32_t id, std::string_view name) const {
        const auto tile = tiles_.find(id);
        return tile == tiles_.end() ? nullptr : tile->second->child(name);
    }

    std::uint32_t first_frame(std::uint32_t id) {
        const Element* animation = tile_part(id, "animation");
        const Element* frame = animation != nullptr ? animation->child("frame") : nullptr;
        if (frame == nullptr) {
            return id;
        }
        if (!std::exchange(warned_of_animation_, true)) {
            context_.warn(animation->remark(fmt::format(
                "the animated tiles of \"{}\" show only their first frame", element_->text("name"))));
        }
        return frame->whole("tileid", 0);
    }

    /// A sprite with only its texture and frame.
    [[nodiscard]] std::optional<Sprite> picture(std::uint32_t id) const {
        if (id < count_) {
            const auto start = [&](std::int64_t index, std::int64_t side) {
                return static_cast<int>(margin_ + index * (side + spacing_));
            };
            return Sprite{.texture = sheet_,
                          .frame = PixelRect{start(id % columns_, tile_.width),
                                             start(id / columns_, tile_.height), tile_.width, tile_.height}};
        }
        const Element* image = tile_part(id, "image");
        if (image == nullptr) {
            return std::nullopt;
        }
        const Element& tile = *tiles_.at(id);
        const TextureId texture = load(*image, std::nullopt);
        const Size size = context_.resources.size(texture);
        const PixelRect part{tile.whole("x", 0, 0), tile.whole("y", 0, 0), tile.whole("width", 1, size.width),
                             tile.whole("height", 1, size.height)};
        if (!part.fits(size)) {
            tile.fail(fmt::format("the tile [{}, {}, {}, {}] leaves its image [0, 0, {}, {}]", part.x, part.y,
                                  part.width, part.height, size.width, size.height));
        }
        return Sprite{.texture = texture, .frame = part};
    }

    const Context& context_;
    const Element* element_;
    Element external_;
    std::map<std::uint32_t, const Element*>
        tiles_; ///< Those that have an image or an animation of their own.
    bool warned_of_animation_ = false;

    TextureId sheet_;
    Size tile_;
    int margin_ = 0;
    int spacing_ = 0;
    std::int64_t columns_ = 0;
    std::int64_t count_ = 0; ///< Tiles in the sheet; none in a collection of images.
};

Tilesets::Tilesets(const Element& map, Vec2 cell_size, const Context& context)
    : cell_size_(cell_size), context_(context) {
    for (const Element& child : map.children) {
        if (child.name == "tileset") {
            // An empty tileset shares its first number with the next, which wins.
            by_first_gid_[child.whole("firstgid", 1)].element = &child;
        }
    }
}

Tilesets::~Tilesets() = default;

std::optional<Sprite> Tilesets::sprite(std::uint32_t gid) {
    const std::uint32_t number = gid & tile_bits;
    const auto after = by_first_gid_.upper_bound(number);
    if (after == by_first_gid_.begin()) {
        return std::nullopt;
    }
    auto& [first, entry] = *std::prev(after);
    if (!entry.loaded) {
        entry.loaded = std::make_unique<Tileset>(*entry.element, context_);
    }
    return entry.loaded->sprite(number - first, gid & ~tile_bits, cell_size_);
}

} // namespace diorama::io::tiled

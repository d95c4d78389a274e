#include "io/tiled/tilesets.hpp"

#include "io/tiled/objects.hpp"
#include "io/tiled/properties.hpp"

#include <diorama/draw/resources.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace diorama::internal::io::tiled {
namespace {

constexpr std::uint32_t flipped_across = 0x80000000;
constexpr std::uint32_t flipped_down = 0x40000000;
constexpr std::uint32_t flipped_diagonally = 0x20000000; ///< On a hexagonal map, turned by 60 degrees.
constexpr std::uint32_t turned_120 = 0x10000000;

std::optional<Vec2> read_alignment(const Element& tileset) {
    const auto word = static_cast<int>(
        tileset.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center",
                                           "right", "bottomleft", "bottom", "bottomright"}));
    const std::div_t place = std::div(word - 1, 3);
    return word == 0 ? std::nullopt : std::optional(Vec2(place.rem, place.quot) / 2);
}

/// As in Tiled, the image decides the columns and the count, whatever the file says they were.
void read_sheet(const Element& element, const Element& image, Tileset& set, Sources& sources) {
    set.tile_size = {element.whole("tilewidth", 1), element.whole("tileheight", 1)};
    set.margin = element.whole("margin", 0, 0);
    set.spacing = element.whole("spacing", 0, 0);
    set.texture = sources.texture(image);
    const auto columns = [&](std::int64_t width) {
        return (width - set.margin + set.spacing) / (std::int64_t{set.tile_size.width} + set.spacing);
    };
    const int width = sources.context.resources.size(set.texture).width;
    if (const int declared = image.whole("width", 0, 0);
        declared > 0 && columns(declared) != columns(width)) {
        sources.context.warn(
            image.remark(fmt::format("\"{:.200}\" is {} pixels wide, not {}, so its tiles are renumbered",
                                     image.text("source"), width, declared)));
    }
}

MapPicture read_picture(const Element& tile, const Element& image, Sources& sources) {
    const TextureId texture = sources.texture(image);
    const Size size = sources.context.resources.size(texture);
    const PixelRect part{tile.whole("x", 0, 0), tile.whole("y", 0, 0), tile.whole("width", 1, size.width),
                         tile.whole("height", 1, size.height)};
    if (!part.fits(size)) {
        tile.fail(fmt::format("the tile [{}, {}, {}, {}] leaves its image [0, 0, {}, {}]", part.x, part.y,
                              part.width, part.height, size.width, size.height));
    }
    return {texture, part};
}

/// A tileset with an isometric grid keeps its shapes on one cell at the bottom-left of the tile.
Affine ground_of(const Element* grid, double tile_height) {
    if (grid == nullptr || grid->choice("orientation", {"orthogonal", "isometric"}) == 0) {
        return {};
    }
    const Vec2 cell(grid->whole("width", 1), grid->whole("height", 1));
    return isometric_ground(cell, {cell.x / 2, tile_height - cell.y});
}

/// No fewer than the numbers that a tileset takes up.
std::uint64_t span_of(const Tileset& set, const Resources& resources) {
    const Size sheet = set.texture ? resources.size(set.texture) : Size();
    const Size grid{sheet.width / set.tile_size.width, sheet.height / set.tile_size.height};
    return std::max<std::uint64_t>(grid.area(), set.tiles.empty() ? 1 : set.tiles.rbegin()->first + 1ULL);
}

} // namespace

MapTilesets::MapTilesets(const Element& map, bool hexagonal, Sources& sources)
    : sources_(sources), hexagonal_(hexagonal) {
    for (const Element& child : map.children) {
        if (child.name == "tileset") {
            count(child);
        }
    }
    for (const Element& child : map.children) {
        if (child.name == "tileset") {
            add(child, child.whole("firstgid", 1));
        }
    }
    add_those_of_templates(map);
    tilesets_ = Tilesets(sources.context.resources, std::move(read_));
}

/// Counts the memory that a tileset will take, before any is read.
void MapTilesets::count(const Element& entry) {
    std::size_t bytes = 0;
    try {
        const Element& tileset =
            entry.text("source").empty() ? entry : sources_.open(entry, "source", "tileset");
        std::size_t& known = weights_[&tileset];
        if (known == 0) {
            known = sources_.weight(&tileset);
            for (const Element& tile : tileset.children) {
                for (const Element* shape : tile.list("objectgroup", "object")) {
                    bytes = known += sources_.weight(template_of(*shape, sources_));
                }
            }
        }
        bytes = known;
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): add() stops at the same place, and reports it
    }
    sources_.expand(entry, bytes);
}

void MapTilesets::add(const Element& entry, std::uint32_t first_id) {
    // An empty tileset shares its first number with the next, which wins.
    Entry& added = entries_[first_id] = {};
    Tileset set;
    try {
        const bool external = !entry.text("source").empty();
        if (external) {
            by_file_.emplace(sources_.path(entry, "source").lexically_normal(), first_id);
        }
        set = read(external ? sources_.open(entry, "source", "tileset") : entry, added);
        added.loaded = true;
    } catch (const Error& error) {
        added.failure = error;
    }
    set.first_id = first_id;
    read_.push_back(std::move(set));
}

void MapTilesets::add_those_of_templates(const Element& parent) {
    for (const Element& child : parent.children) {
        if (child.name == "group" || child.name == "objectgroup") {
            add_those_of_templates(child);
        }
        const Element* file = child.name == "object" ? template_of(child, sources_) : nullptr;
        sources_.expand(child, sources_.weight(file));
        const Element* entry = file != nullptr ? file->child("tileset") : nullptr;
        if (entry != nullptr && !by_file_.contains(sources_.path(*entry, "source").lexically_normal())) {
            count(*entry);
            add(*entry, static_cast<std::uint32_t>(next_id_));
            next_id_ += span_of(read_.back(), sources_.context.resources);
            if (next_id_ > std::numeric_limits<std::uint32_t>::max()) {
                entry->fail("the tilesets are past the limit of 2^32 tile numbers");
            }
        }
    }
}

Tileset MapTilesets::read(const Element& element, Entry& entry) {
    Tileset set{.name = std::string(element.text("name")),
                .fit_cell = element.choice("tilerendersize", {"tile", "grid"}) == 1,
                .keep_aspect = element.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1,
                .properties = read_properties(element)};
    entry.alignment = read_alignment(element);
    if (const Element* offset = element.child("tileoffset")) {
        set.offset = {offset->number("x", 0), offset->number("y", 0)};
    }
    if (const Element* image = element.child("image")) {
        read_sheet(element, *image, set, sources_);
    }
    const Element* grid = element.child("grid");
    const int tile_height = element.whole("tileheight", 0, 0);
    for (const Element& child : element.children) {
        if (child.name == "tile") {
            set.tiles[child.whole("id", 0)] = read_tile(child, grid, tile_height, entry);
        }
    }
    return set;
}

TileInfo MapTilesets::read_tile(const Element& tile, const Element* grid, int tile_height, Entry& entry) {
    TileInfo info{.type = class_of(tile), .properties = read_properties(tile)};
    if (const Element* image = tile.child("image")) {
        try {
            info.picture = read_picture(tile, *image, sources_);
        } catch (const Error& error) {
            entry.failure = entry.failure.value_or(error);
            entry.failed_tiles.emplace(tile.whole("id", 0), error);
        }
    }
    for (const Element* frame : tile.list("animation", "frame")) {
        info.animation.push_back(
            {static_cast<std::uint32_t>(frame->whole("tileid", 0)), frame->whole("duration", 0, 0) / 1000.0});
    }
    for (const Element* shape : tile.list("objectgroup", "object")) {
        const int height = info.picture ? info.picture->frame.height : tile_height;
        info.shapes.push_back(read_object(*shape, ground_of(grid, height), sources_));
    }
    return info;
}

/// Throws what kept a tile from being loaded.
void MapTilesets::require(std::uint32_t id) const {
    const auto after = entries_.upper_bound(id);
    if (after == entries_.begin()) {
        return;
    }
    const auto& [first, entry] = *std::prev(after);
    if (!entry.loaded) {
        throw Error(*entry.failure);
    }
    if (const auto failed = entry.failed_tiles.find(id - first); failed != entry.failed_tiles.end()) {
        throw Error(failed->second);
    }
}

std::optional<MapTile> MapTilesets::tile(std::uint32_t gid, const Element* in_template) const {
    std::uint32_t id = gid & tile_bits;
    if (in_template != nullptr) {
        const Element* entry = in_template->child("tileset");
        if (entry == nullptr || std::cmp_less(id, entry->whole("firstgid", 1))) {
            return std::nullopt;
        }
        id += by_file_.at(sources_.path(*entry, "source").lexically_normal()) - entry->whole("firstgid", 1);
    }
    require(id);
    if (!tilesets_.size(id)) {
        return std::nullopt;
    }
    for (const TileFrame& frame : tilesets_.info(id).animation) {
        const std::uint32_t shown = tilesets_.tileset_of(id)->first_id + frame.tile;
        require(shown);
        if (!tilesets_.size(shown)) {
            return std::nullopt;
        }
    }
    const bool diagonal = (gid & flipped_diagonally) != 0;
    const int turn = (diagonal ? 60 : 0) + ((gid & turned_120) != 0 ? 120 : 0);
    return MapTile{.id = id,
                   .flip_x = (gid & flipped_across) != 0,
                   .flip_y = (gid & flipped_down) != 0,
                   .flip_diagonal = diagonal && !hexagonal_,
                   .rotation = degrees(hexagonal_ ? turn : 0)};
}

std::optional<Vec2> MapTilesets::alignment(std::uint32_t id) const {
    return entries_.at(tilesets_.tileset_of(id)->first_id).alignment;
}

void MapTilesets::warn_of_failures() const {
    for (const auto& [first, entry] : entries_) {
        if (entry.failure) {
            sources_.context.warn(fmt::format("{} (the map draws nothing from it)", entry.failure->what()));
        }
    }
}

} // namespace diorama::internal::io::tiled

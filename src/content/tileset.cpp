#include <diorama/content/tileset.hpp>

#include <diorama/core/error.hpp>
#include <diorama/draw/resources.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama {
namespace {

/// How many tiles fit along one side of a sheet. Tiled asks for no margin at the far edge.
int tiles_along(std::int64_t sheet, std::int64_t tile, const Tileset& set) {
    return static_cast<int>(
        std::max<std::int64_t>(0, (sheet - set.margin + set.spacing) / (tile + set.spacing)));
}

/// A tile's texels. In LDtk a tile at the edge of a sheet may have fewer than its size.
struct Texels {
    MapPicture picture;
    Vec2 size;
};

std::optional<Texels> texels_of(const Tileset& set, Size sheet, std::int64_t number) {
    if (set.texture && number < set.grid->area()) {
        const auto start = [&](std::int64_t index, std::int64_t side) {
            return set.margin + index * (side + set.spacing);
        };
        const std::int64_t x = start(number % set.grid->width, set.tile_size.width);
        const std::int64_t y = start(number / set.grid->width, set.tile_size.height);
        if (x >= sheet.width || y >= sheet.height) {
            return std::nullopt;
        }
        PixelRect frame{static_cast<int>(x), static_cast<int>(y)};
        frame.width = std::min(set.tile_size.width, sheet.width - frame.x);
        frame.height = std::min(set.tile_size.height, sheet.height - frame.y);
        return Texels{{set.texture, frame}, set.tile_size.vec()};
    }
    const auto tile = set.tiles.find(static_cast<std::uint32_t>(number));
    if (tile == set.tiles.end() || !tile->second.picture) {
        return std::nullopt;
    }
    return Texels{*tile->second.picture, tile->second.picture->frame.size().vec()};
}

} // namespace

struct Tilesets::Data {
    std::vector<Tileset> sets;
    std::vector<Size> sheets; ///< The size of each one's texture.

    [[nodiscard]] std::optional<Texels> texels(const Tileset& set, std::uint32_t id) const {
        return texels_of(set, sheets[&set - sets.data()], id - set.first_id);
    }
};

Tilesets::Tilesets(const Resources& resources, std::vector<Tileset> tilesets) {
    std::ranges::stable_sort(tilesets, {}, &Tileset::first_id);
    auto data = std::make_shared<Data>(Data{std::move(tilesets)});
    for (Tileset& set : data->sets) {
        const Size sheet = data->sheets.emplace_back(set.texture ? resources.size(set.texture) : Size());
        if (set.first_id == 0 ||
            (set.texture && (set.tile_size.empty() || set.margin < 0 || set.spacing < 0))) {
            throw Error(
                fmt::format("the tileset \"{}\" needs a first_id and a tile_size from 1, and a margin "
                            "and a spacing from 0",
                            set.name));
        }
        if (set.texture && !set.grid) {
            set.grid = {tiles_along(sheet.width, set.tile_size.width, set),
                        tiles_along(sheet.height, set.tile_size.height, set)};
        }
    }
    data_ = std::move(data);
}

std::span<const Tileset> Tilesets::all() const {
    return data_ ? data_->sets : std::span<const Tileset>();
}

const Tileset* Tilesets::find(std::string_view name) const {
    const std::span<const Tileset> sets = all();
    const auto found = std::ranges::find(sets, name, &Tileset::name);
    return found == sets.end() ? nullptr : &*found;
}

const Tileset* Tilesets::tileset_of(std::uint32_t id) const {
    const std::span<const Tileset> sets = all();
    const auto after = std::ranges::upper_bound(sets, id, {}, &Tileset::first_id);
    return after == sets.begin() ? nullptr : &*(after - 1);
}

const TileInfo& Tilesets::info(std::uint32_t id) const {
    static const TileInfo nothing;
    if (const Tileset* set = tileset_of(id)) {
        if (const auto tile = set->tiles.find(id - set->first_id); tile != set->tiles.end()) {
            return tile->second;
        }
    }
    return nothing;
}

std::optional<Vec2> Tilesets::size(std::uint32_t id) const {
    const Tileset* set = tileset_of(id);
    const std::optional<Texels> texels = set != nullptr ? data_->texels(*set, id) : std::nullopt;
    return texels ? std::optional(texels->size) : std::nullopt;
}

Sprite Tilesets::sprite(const MapTile& tile, Vec2 size) const {
    const Tileset* set = tileset_of(tile.id);
    const std::optional<Texels> texels = set != nullptr ? data_->texels(*set, tile.id) : std::nullopt;
    if (!texels) {
        throw Error(fmt::format("no tileset has the tile {}", tile.id));
    }
    const auto [texture, frame] = texels->picture;
    Vec2 scale = size / texels->size;
    if (set->keep_aspect) {
        scale.x = scale.y = std::min(scale.x, scale.y);
    }
    const Vec2 part = frame.size().vec() / texels->size;
    Sprite sprite{.texture = texture,
                  .frame = frame,
                  .rotation = tile.rotation,
                  .size = (set->keep_aspect ? texels->size * scale : size) * part,
                  .pivot = Vec2(0.5, 0.5) / part,
                  .flip_x = tile.flip_x,
                  .flip_y = tile.flip_y,
                  .color = colors::white.with_alpha(tile.opacity)};
    Vec2 center = size / 2;
    if (tile.flip_diagonal) {
        // Swapping x with y is a flip and then a quarter turn, which also swaps the other two flips. The
        // bottom-left corner stays where it is.
        sprite.rotation += degrees(90);
        sprite.flip_x = tile.flip_y;
        sprite.flip_y = !tile.flip_x;
        center = {size.y / 2, size.y - size.x / 2};
    }
    sprite.pivot = {sprite.flip_x ? 1 - sprite.pivot.x : sprite.pivot.x,
                    sprite.flip_y ? 1 - sprite.pivot.y : sprite.pivot.y};
    sprite.position = center + set->offset * scale + tile.offset;
    return sprite;
}

std::uint32_t Tilesets::shown_at(std::uint32_t id, double seconds) const {
    const std::vector<TileFrame>& frames = info(id).animation;
    return frames.empty() ? id : tileset_of(id)->first_id + tile_at(frames, seconds);
}

} // namespace diorama

#include <diorama/draw/sprite_chunk.hpp>

#include "draw/bounds.hpp"
#include "draw/chunks.hpp"
#include "draw/looks.hpp"
#include "draw/recorder.hpp"
#include "draw/retained.hpp"
#include "draw/store.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace diorama {

using namespace internal;

/// A chunk, and what it takes to make it again when one of its textures is replaced.
struct draw::ChunkSource {
    /// One of the sprites that share some looks.
    struct Kind {
        Sprite sprite;
        Vec2 natural;
        std::uint32_t first_look = 0;
        std::uint32_t looks = 0;
    };

    std::shared_ptr<const ChunkData> first;
    std::shared_ptr<const ChunkData> current;
    std::uint64_t followed = 0; ///< The Store::replacements() that `current` is right for.
    std::vector<Kind> kinds;
    std::vector<bool> sized; ///< By the sequence of `first`: whether the sprite gave its own size.
};

namespace {

using namespace draw;

constexpr std::size_t leaf_size = 128;

struct Item {
    Vec2 position;
    std::uint32_t sequence;
};

/// Halves the items along their longer side until few are left, and returns the box around them all.
Bounds add_subtree(ChunkData& chunk, std::span<const Quad> quads, std::span<Item> items) {
    const std::size_t node = chunk.nodes.size();
    chunk.nodes.push_back({.first = static_cast<std::uint32_t>(chunk.quads.size()),
                           .count = static_cast<std::uint32_t>(items.size())});
    Bounds around;
    if (items.size() <= leaf_size) {
        std::ranges::sort(items, {}, &Item::sequence);
        for (const Item& item : items) {
            const Quad& quad = chunk.quads.emplace_back(quads[item.sequence]);
            chunk.sequence.push_back(item.sequence);
            around.add(bounds(quad, chunk.looks[quad.look], false));
            around.add(bounds(quad, chunk.looks[quad.look], true));
        }
    } else {
        Bounds spread;
        for (const Item& item : items) {
            spread.add(item.position);
        }
        const Vec2 extent = spread.max - spread.min;
        const double Vec2::* axis = extent.x > extent.y ? &Vec2::x : &Vec2::y;
        const std::size_t half = items.size() / 2;
        std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [axis](const Item& item) { return item.position.*axis; });
        around = add_subtree(chunk, quads, items.first(half));
        around.add(add_subtree(chunk, quads, items.subspan(half)));
    }
    chunk.nodes[node].bounds = around.rect();
    chunk.nodes[node].next = static_cast<std::uint32_t>(chunk.nodes.size());
    return around;
}

/// Gives a chunk that has its looks the quads, which are in sequence.
std::shared_ptr<ChunkData> with_quads(std::shared_ptr<ChunkData> chunk, std::span<const Quad> quads) {
    std::vector<Item> items;
    items.reserve(quads.size());
    for (const Quad& quad : quads) {
        items.push_back({{quad.x, quad.y}, static_cast<std::uint32_t>(items.size())});
    }
    chunk->quads.reserve(quads.size());
    chunk->sequence.reserve(quads.size());
    add_subtree(*chunk, quads, items);
    chunk->nodes.shrink_to_fit();
    const double z = quads.empty() ? 0 : quads.front().z;
    if (std::ranges::all_of(quads,
                            [z](const Quad& quad) { return quad.z == z && quad.facing == Facing::plane; })) {
        chunk->plane = z;
    }
    return chunk;
}

/// A recorder remembers only its latest styles, and a frame pays for each that a chunk has.
void merge_styles(ChunkData& chunk, std::span<const StyleRecord> styles) {
    const auto key_of = [](const Style& style) {
        const Rect clip = style.clip_rect.value_or(Rect());
        return std::tuple(style.layer, style.material.index, style.space, style.lit, style.masked,
                          style.sort_key.kind, style.clip_rect.has_value(),
                          std::array<double, 13>{
                              style.custom.x, style.custom.y, style.custom.z, style.custom.w,
                              style.parallax.x, style.parallax.y, style.sort_offset.x, style.sort_offset.y,
                              style.sort_key.number, clip.x, clip.y, clip.width, clip.height});
    };
    std::map<decltype(key_of({})), std::uint32_t> known;
    std::vector<std::uint32_t> merged;
    for (const StyleRecord& record : styles) {
        const auto [place, added] =
            known.try_emplace(key_of(record.style), static_cast<std::uint32_t>(known.size()));
        merged.push_back(place->second);
        if (added) {
            chunk.styles.push_back(record);
        }
    }
    for (Quad& quad : chunk.quads) {
        quad.style = merged[quad.style];
    }
}

ChunkSource::Kind kind_of(const Sprite& sprite, const Store& store, std::vector<Look>& looks) {
    const auto first = static_cast<std::uint32_t>(looks.size());
    const Vec2 natural = add_looks(sprite, store.texture(sprite.texture), looks);
    return {sprite, natural, first, static_cast<std::uint32_t>(looks.size()) - first};
}

/// `sprite_at(i)` is what the i-th of `count` draws in the recorder showed.
template <class SpriteAt>
std::shared_ptr<ChunkSource> build(const Store& store, const Recorder& recorder, std::size_t count,
                                   SpriteAt sprite_at) {
    auto source = std::make_shared<ChunkSource>(ChunkSource{.followed = store.replacements()});
    source->sized.resize(recorder.quads.size());
    std::vector<bool> known(recorder.looks.size());
    std::vector<Look> scratch;
    for (std::size_t i = 0, quad = 0; i < count && quad < recorder.quads.size(); ++i) {
        const Sprite& sprite = sprite_at(i);
        const std::uint32_t look = recorder.quads[quad].look;
        source->sized[quad] = sprite.size.has_value();
        if (known[look] && !sprite.slice && !store.texture(sprite.texture).shrunk()) {
            ++quad;
            continue;
        }
        scratch.clear();
        ChunkSource::Kind kind = kind_of(sprite, store, scratch);
        kind.first_look = look;
        quad += kind.looks;
        if (kind.looks > 0 && !known[look]) {
            known[look] = true;
            source->kinds.push_back(kind);
        }
    }
    source->kinds.shrink_to_fit();
    source->current = source->first = make_chunk(store, recorder);
    return source;
}

/// The chunk that its sprites would make of the textures as they are now.
std::shared_ptr<const ChunkData> rebuild(const ChunkSource& source, const Store& store) {
    const ChunkData& old = *source.first;
    auto chunk = std::make_shared<ChunkData>();
    chunk->store = old.store;
    chunk->styles = old.styles;
    chunk->textures = old.textures;

    struct Change {
        std::uint32_t first_look = 0;
        std::uint32_t looks = 0; ///< 0 for the later cells of a nine-slice, which its first stands for.
        Vec2 growth;
    };
    std::vector<Change> changes(old.looks.size());
    for (const ChunkSource::Kind& before : source.kinds) {
        const ChunkSource::Kind now = kind_of(before.sprite, store, chunk->looks);
        changes[before.first_look] = {now.first_look, now.looks, now.natural / before.natural};
    }
    std::vector<std::uint32_t> in_sequence(old.quads.size());
    for (std::uint32_t i = 0; i < old.quads.size(); ++i) {
        in_sequence[old.sequence[i]] = i;
    }
    std::vector<Quad> quads;
    for (const std::uint32_t index : in_sequence) {
        Quad quad = old.quads[index];
        const Change& change = changes[quad.look];
        const Vec2 growth = source.sized[old.sequence[index]] ? Vec2(1, 1) : change.growth;
        for (int i = 0; i < 2; ++i) {
            quad.x_axis[i] = static_cast<float>(quad.x_axis[i] * growth.x);
            quad.y_axis[i] = static_cast<float>(quad.y_axis[i] * growth.y);
        }
        for (std::uint32_t i = 0; i < change.looks; ++i) {
            quads.emplace_back(quad).look = change.first_look + i;
        }
    }
    return with_quads(std::move(chunk), quads);
}

template <class T>
std::size_t bytes_of(const std::vector<T>& list) {
    return list.capacity() * sizeof(T);
}

std::size_t bytes_of(const ChunkData& chunk) {
    return sizeof(ChunkData) + bytes_of(chunk.quads) + bytes_of(chunk.sequence) + bytes_of(chunk.nodes) +
           bytes_of(chunk.looks) + bytes_of(chunk.styles) + bytes_of(chunk.textures);
}

} // namespace

std::shared_ptr<const ChunkData> draw::make_chunk(const Store& store, const Recorder& recorder,
                                                  std::vector<std::uint64_t> tags) {
    auto chunk = std::make_shared<ChunkData>();
    chunk->store = store.identity();
    chunk->looks = recorder.looks;
    chunk->textures = recorder.textures;
    chunk->tags = std::move(tags);
    merge_styles(*with_quads(chunk, recorder.quads), recorder.styles);
    return chunk;
}

SpriteChunk::SpriteChunk(const Resources& resources, std::span<const Sprite> sprites) {
    const Store& store = *Store::of(resources);
    const auto recorder = std::make_unique<Recorder>(store);
    for (const Sprite& sprite : sprites) {
        recorder->add(sprite);
    }
    source_ = build(store, *recorder, sprites.size(), [&](std::size_t i) -> auto& { return sprites[i]; });
}

SpriteChunk::SpriteChunk(const Resources& resources, std::span<const Sprite> kinds,
                         std::span<const Instance> instances) {
    const Store& store = *Store::of(resources);
    const auto recorder = std::make_unique<Recorder>(store);
    recorder->add(kinds, instances);
    source_ = build(store, *recorder, instances.size(),
                    [&](std::size_t i) -> auto& { return kinds[instances[i].kind]; });
}

const std::shared_ptr<const ChunkData>& SpriteChunk::current(const Store& store) const {
    ChunkSource& source = *source_;
    if (source.first->store == store.identity()) {
        if (store.replaced_since(source.first->textures, source.followed)) {
            source.current = rebuild(source, store);
        }
        source.followed = store.replacements();
    }
    return source.current;
}

std::size_t SpriteChunk::bytes() const {
    const ChunkSource& source = *source_;
    return bytes_of(*source.first) + (source.current != source.first ? bytes_of(*source.current) : 0) +
           bytes_of(source.kinds) + source.sized.size() / 8;
}

} // namespace diorama

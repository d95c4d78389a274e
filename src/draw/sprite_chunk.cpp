#include <diorama/draw/sprite_chunk.hpp>

#include "draw/bounds.hpp"
#include "draw/recorder.hpp"
#include "draw/retained.hpp"
#include "draw/store.hpp"

#include <algorithm>

namespace diorama {
namespace {

using namespace draw;

constexpr std::size_t leaf_size = 128;

struct Item {
    Vec2 position;
    std::uint32_t sequence;
};

/// Halves the items along their longer side until few are left, and returns the box around them all.
Bounds add_subtree(ChunkData& chunk, const Recorder& recorder, std::span<Item> items) {
    const std::size_t node = chunk.nodes.size();
    chunk.nodes.push_back({.first = static_cast<std::uint32_t>(chunk.quads.size()),
                           .count = static_cast<std::uint32_t>(items.size())});
    Bounds around;
    if (items.size() <= leaf_size) {
        std::ranges::sort(items, {}, &Item::sequence);
        for (const Item& item : items) {
            const Quad& quad = chunk.quads.emplace_back(recorder.quads[item.sequence]);
            chunk.sequence.push_back(item.sequence);
            around.add(bounds(quad, recorder.looks[quad.look], false));
            around.add(bounds(quad, recorder.looks[quad.look], true));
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
        around = add_subtree(chunk, recorder, items.first(half));
        around.add(add_subtree(chunk, recorder, items.subspan(half)));
    }
    chunk.nodes[node].bounds = around.rect();
    chunk.nodes[node].next = static_cast<std::uint32_t>(chunk.nodes.size());
    return around;
}

template <class Record>
std::shared_ptr<const ChunkData> build(const Resources& resources, Record record) {
    const Store& store = *Store::of(resources);
    const auto recorder = std::make_unique<Recorder>(store);
    record(*recorder);

    auto chunk = std::make_shared<ChunkData>();
    chunk->store = store.identity();
    const std::vector<Quad>& quads = recorder->quads;
    std::vector<Item> items;
    items.reserve(quads.size());
    for (const Quad& quad : quads) {
        items.push_back({{quad.x, quad.y}, static_cast<std::uint32_t>(items.size())});
    }
    chunk->quads.reserve(quads.size());
    chunk->sequence.reserve(quads.size());
    add_subtree(*chunk, *recorder, items);
    chunk->nodes.shrink_to_fit();
    chunk->looks = recorder->looks;
    chunk->styles = recorder->styles;
    chunk->textures = recorder->textures;
    const double z = quads.empty() ? 0 : quads.front().z;
    if (std::ranges::all_of(quads,
                            [z](const Quad& quad) { return quad.z == z && quad.facing == Facing::plane; })) {
        chunk->plane = z;
    }
    return chunk;
}

template <class T>
std::size_t bytes_of(const std::vector<T>& list) {
    return list.capacity() * sizeof(T);
}

} // namespace

SpriteChunk::SpriteChunk(const Resources& resources, std::span<const Sprite> sprites)
    : data_(build(resources, [&](Recorder& recorder) {
          for (const Sprite& sprite : sprites) {
              recorder.add(sprite);
          }
      })) {}

SpriteChunk::SpriteChunk(const Resources& resources, std::span<const Sprite> kinds,
                         std::span<const Instance> instances)
    : data_(build(resources, [&](Recorder& recorder) { recorder.add(kinds, instances); })) {}

std::size_t SpriteChunk::bytes() const {
    return sizeof(ChunkData) + bytes_of(data_->quads) + bytes_of(data_->sequence) + bytes_of(data_->nodes) +
           bytes_of(data_->looks) + bytes_of(data_->styles) + bytes_of(data_->textures);
}

} // namespace diorama

#include "scene/island.hpp"

#include "draw/chunks.hpp"
#include "draw/recorder.hpp"
#include "draw/store.hpp"
#include "scene/world.hpp"

#include <algorithm>
#include <ranges>

namespace diorama::internal::scene {
namespace {

/// Fewer sprites are drawn one by one in less time than a chunk's own batch takes.
constexpr std::ptrdiff_t smallest_chunk = 256;

bool is_drawn(const Item& item) {
    return item.transform == nullptr || !item.plain || item.sprite != nullptr;
}

/// Leaves what draws, and the ancestors that place it.
void prune(std::vector<Item>& items) {
    std::vector<Item> kept;
    std::uint16_t depth = 0;
    for (const Item& item : items | std::views::reverse) {
        if (is_drawn(item) || item.depth < depth) {
            depth = item.transform != nullptr ? item.depth : depth;
            kept.push_back(item);
        }
    }
    items = std::vector(kept.rbegin(), kept.rend());
}

} // namespace

void Island::bake(const World& world, Index root, const std::function<bool(Index)>& is_still) {
    const draw::Store& store = *draw::Store::of(world.resources);
    place = world.place(root);
    depth = world.tree[root].depth;
    revision = store.revision();
    replacements = store.replacements();
    chunks.clear();
    flatten(world, root, items);

    const auto may_bake = [&](const Item& item) {
        return item.sprite != nullptr && item.plain && is_still(item.entity.index);
    };
    std::vector<Affine> places(limits::nesting + 1);
    places[depth - 1] = world.place(world.tree[root].parent);
    const auto place_of = [&](const Item& item) -> const Affine& {
        return places[item.depth] = places[item.depth - 1] * Affine(*item.transform);
    };
    const auto recorder = std::make_unique<draw::Recorder>(store);
    std::vector<Item> list;
    for (auto next = items.list.begin(); next != items.list.end();) {
        // The stretch runs up to something that has to be drawn in its own turn.
        const auto end = std::find_if(next, items.list.end(),
                                      [&](const Item& item) { return is_drawn(item) && !may_bake(item); });
        if (std::count_if(next, end, is_drawn) >= smallest_chunk) {
            list.push_back(
                {.entity = world.tree.entity(root), .chunk = static_cast<std::uint32_t>(chunks.size())});
            std::vector<std::uint64_t> tags;
            recorder->clear();
            for (; next != end; ++next) {
                const Affine& parent = place_of(*next);
                if (const Sprite* sprite = std::exchange(next->sprite, nullptr)) {
                    recorder->add(*sprite, parent);
                    tags.resize(recorder->quads.size(), tag_of(next->entity));
                }
                list.push_back(*next);
            }
            chunks.push_back(draw::make_chunk(store, *recorder, std::move(tags)));
        }
        for (const auto after = end == items.list.end() ? end : end + 1; next != after; ++next) {
            if (list.emplace_back(*next).transform != nullptr) {
                place_of(*next);
            }
        }
    }
    prune(list);
    items.list = std::move(list);
}

bool Island::is_current(const draw::Store& store) {
    const auto holds = [&](const std::shared_ptr<const draw::ChunkData>& chunk) {
        return std::ranges::all_of(chunk->textures, [&](TextureId id) { return store.contains(id); }) &&
               std::ranges::all_of(
                   chunk->styles,
                   [&](const auto& record) { return store.contains(record.style.material); }) &&
               !store.replaced_since(chunk->textures, replacements);
    };
    if (revision != store.revision() && !std::ranges::all_of(chunks, holds)) {
        return false;
    }
    revision = store.revision();
    return true;
}

} // namespace diorama::internal::scene

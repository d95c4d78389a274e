#include "scene/draw_list.hpp"

#include "scene/cameras.hpp"
#include "scene/world.hpp"

#include <diorama/draw/frame.hpp>

#include <algorithm>

namespace diorama::internal::scene {
namespace {

/// Starts reading a component, which may be anywhere if entities were not made in their sequence.
template <class T>
[[gnu::always_inline]] inline void prefetch(const T* component) {
    constexpr std::size_t cache_line = 64;
    if (component != nullptr) {
        const auto* bytes = reinterpret_cast<const char*>(component);
        for (std::size_t offset = 0; offset < sizeof(T); offset += cache_line) {
            __builtin_prefetch(bytes + offset);
        }
        __builtin_prefetch(bytes + sizeof(T) - 1);
    }
}

/// Submits an entity that has more than a sprite.
void submit_entity(const World& world, Frame& frame, Entity entity, const Affine& place, double back) {
    const auto* sprite = world.sprites.in_use<Sprite>(entity.index);
    const auto* mask = world.masks.in_use<Mask>(entity.index);
    const auto* area = world.hit_areas.in_use<HitArea>(entity.index);
    if (const auto* group = world.groups.in_use<Group>(entity.index)) {
        frame.begin_group(*group, place.position);
    }
    const std::uint64_t tag = area == nullptr ? tag_of(entity) : 0;
    Style style;
    const auto submit = [&](const Drawable& kind) {
        if (void* component = kind.pool->in_use(entity.index)) {
            style = kind.style(component) != nullptr ? *kind.style(component) : style;
            frame.set_tag(tag);
            kind.submit(component, {world, entity.index, frame, place, back});
        }
    };
    submit(world.drawables.front());
    if (sprite != nullptr) {
        style = sprite->style();
        frame.set_tag(mask == nullptr ? tag : 0);
        if (mask != nullptr) {
            frame.add_mask(*sprite, *mask, place);
        } else {
            frame.draw(*sprite, place);
        }
    }
    std::for_each(world.drawables.begin() + 1, world.drawables.end(), submit);
    if (area != nullptr) {
        frame.set_tag(tag_of(entity));
        frame.add_hit_area(*area, place, style);
    }
}

void submit_passes(const World& world, Frame& frame, double back) {
    for (const auto& [texture, camera] : world.camera_textures) {
        if (world.tree.contains(camera) && world.tree[camera.index].active &&
            world.cameras.in_use(camera.index) != nullptr) {
            frame.add_camera_target(texture, shown_camera(world, camera.index, back));
        }
    }
    for (const auto& [layer, effect] : world.effects) {
        frame.set_effect(layer, effect);
    }
}

} // namespace

bool DrawList::changed(const Pool& pool, const World& world) {
    const std::array listed{&world.transforms, &world.sprites,   &world.cameras,    &world.groups,
                            &world.masks,      &world.hit_areas, &world.still_marks};
    const bool matters = std::ranges::count(listed, &pool) != 0 ||
                         std::ranges::count(world.drawables, &pool, &Drawable::pool) != 0;
    stale_ = stale_ || matters;
    return matters;
}

void DrawList::refresh(const World& world) {
    if (!stale_) {
        return;
    }
    flatten(world, 0, items_);
    for (const Item& item : items_.list) {
        turns_.resize(std::max<std::size_t>(turns_.size(), item.entity.index + 1));
    }
    stale_ = false;
}

inline Affine DrawList::to_affine(const Transform& transform, Index index) {
    Vec2 direction{1, 0};
    if (transform.rotation != Angle()) {
        Turn& turn = turns_[index];
        if (turn.angle != transform.rotation) {
            turn = {transform.rotation, transform.rotation.direction()};
        }
        direction = turn.direction;
    }
    return {direction * transform.scale.x, Vec2(-direction.y, direction.x) * transform.scale.y,
            transform.position};
}

void DrawList::submit_items(const World& world, Frame& frame, double back) {
    constexpr std::size_t lead = 12;
    const std::span<const Item> items = items_.list;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Item& coming = items[std::min(i + lead, items.size() - 1)];
        prefetch(coming.transform);
        prefetch(coming.sprite);
        const Item& item = items[i];
        if (item.transform == nullptr) {
            item.entity ? world.stills.draw_chunk(item, frame) : frame.end_group();
            continue;
        }
        const Index index = item.entity.index;
        const bool between = back > 0 && world.motion.moved(index);
        Affine& place = places_[item.depth];
        place = places_[item.depth - 1] *
                (between ? Affine(world.local(index, back)) : to_affine(*item.transform, index));
        try {
            if (!item.plain) {
                submit_entity(world, frame, item.entity, place, back);
            } else if (item.sprite != nullptr) {
                frame.set_tag(tag_of(item.entity));
                frame.draw(*item.sprite, place);
            }
        } catch (const Error& error) {
            throw world.blame(index, error);
        }
    }
}

void DrawList::submit_cameras(const World& world, Frame& frame, double back) {
    refresh(world);
    cameras_.clear();
    for (const Index index : items_.cameras) {
        try {
            if (world.cameras.in_use<SceneCamera>(index)->active) {
                validate(cameras_.emplace_back(shown_camera(world, index, back)));
            }
        } catch (const Error& error) {
            throw world.blame(index, error);
        }
    }
    frame.set_cameras(cameras_);
}

void DrawList::submit(World& world, Frame& frame, double back) {
    world.stills.check_lent();
    refresh(world);
    world.stills.update(items_.stills, back);
    refresh(world);
    submit_passes(world, frame, back);
    submit_items(world, frame, back);
    frame.set_tag(0);
}

} // namespace diorama::internal::scene

namespace diorama {

std::vector<Entity> Scene::entities(std::span<const std::uint64_t> tags) const {
    std::vector<Entity> result;
    for (const std::uint64_t tag : tags) {
        const Entity entity{static_cast<std::uint32_t>(tag), static_cast<std::uint32_t>(tag >> 32)};
        if (contains(entity)) {
            result.push_back(entity);
        }
    }
    return result;
}

} // namespace diorama

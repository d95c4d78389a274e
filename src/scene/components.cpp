#include "scene/world.hpp"

#include <fmt/core.h>

namespace diorama {

using scene::Index;
using scene::Pool;

namespace {

/// While one lives, removed components stay intact and new ones go after all the rest.
class Query {
public:
    explicit Query(scene::World& world) : world_(world) { ++world_.queries; }
    Query(const Query&) = delete;
    Query& operator=(const Query&) = delete;

    ~Query() {
        if (--world_.queries == 0) {
            for (const auto& pool : world_.pools) {
                pool->sweep();
            }
        }
    }

private:
    scene::World& world_;
};

/// A pool, and how many slots it had when a query began.
struct Source {
    const Pool* pool = nullptr;
    std::uint32_t slots = 0;
};

/// Finds all of an entity's components; false when one is missing, disabled or newer than the query.
bool gather(std::span<const Source> sources, Index index, std::span<void*> found) {
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const std::uint32_t slot = sources[i].pool->slot_of(index);
        if (slot >= sources[i].slots || !sources[i].pool->enabled(slot)) {
            return false;
        }
        found[i] = sources[i].pool->at(slot);
    }
    return true;
}

/// The pool in which the entity has a component. Throws Error when it has none.
Pool& holding(scene::World& world, Entity entity, const detail::Kind& kind) {
    const Index index = world.tree.index(entity);
    Pool& pool = world.pool(kind);
    if (pool.slot_of(index) == Pool::no_slot) {
        throw Error(fmt::format("{} has no component {}", world.tree.describe(index),
                                pool.table() != nullptr ? pool.table()->name : kind.type->name()));
    }
    return pool;
}

} // namespace

void* Scene::add(Entity entity, const detail::Kind& kind, void* component) {
    const Index index = world_->tree.index(entity);
    try {
        return world_->add(*this, index, kind, component);
    } catch (const Error& error) {
        throw world_->blame(index, error);
    }
}

void Scene::remove(Entity entity, const detail::Kind& kind) {
    const Index index = world_->tree.index(entity);
    Pool& pool = world_->pool(kind);
    if (&pool == &world_->transforms) {
        throw Error("a Transform cannot be removed; disable it instead");
    }
    pool.remove(index, world_->queries != 0);
    world_->draw_list.changed(pool, *world_);
}

void* Scene::find(Entity entity, const detail::Kind& kind) const {
    const Index index = world_->tree.index(entity);
    const Pool* pool = world_->find_pool(kind);
    return pool == nullptr ? nullptr : pool->find(index);
}

void* Scene::get(Entity entity, const detail::Kind& kind) const {
    return holding(*world_, entity, kind).find(entity.index);
}

bool Scene::enabled(Entity entity, const detail::Kind& kind) const {
    return holding(*world_, entity, kind).in_use(entity.index) != nullptr;
}

void Scene::set_enabled(Entity entity, const detail::Kind& kind, bool on) {
    if (on != enabled(entity, kind)) {
        Pool& pool = world_->pool(kind);
        pool.set_enabled(pool.slot_of(entity.index), on);
        world_->new_tweens = world_->new_tweens || &pool == &world_->tweens;
        world_->draw_list.changed(pool, *world_);
    }
}

void Scene::each(std::span<const detail::Kind* const> kinds, std::span<void*> found,
                 const std::function<void(Entity)>& visit) {
    std::array<Source, detail::query_limit> sources;
    const Source* smallest = sources.data();
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const Pool& pool = world_->pool(*kinds[i]);
        sources[i] = {&pool, pool.slot_count()};
        smallest = sources[i].slots < smallest->slots ? &sources[i] : smallest;
    }
    const Query query(*world_);
    for (std::uint32_t slot = 0; slot < smallest->slots; ++slot) {
        const Index index = smallest->pool->owner(slot);
        if (world_->tree[index].active && gather({sources.data(), kinds.size()}, index, found)) {
            visit(world_->tree.entity(index));
        }
    }
}

} // namespace diorama

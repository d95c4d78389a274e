#include "scene/world.hpp"

#include <diorama/scene/any_component.hpp>

#include <fmt/core.h>

namespace diorama {

using namespace internal;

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

void* find_in(scene::World& world, Entity entity, const detail::Kind& kind) {
    const Index index = world.tree.index(entity);
    const Pool* pool = world.find_pool(kind);
    if (pool == nullptr) {
        return nullptr;
    }
    world.stills.lend(*pool, index);
    return pool->find(index);
}

void remove_from(scene::World& world, Entity entity, const detail::Kind& kind) {
    const Index index = world.tree.index(entity);
    Pool& pool = world.pool(kind);
    if (&pool == &world.transforms) {
        throw Error("a Transform cannot be removed; disable it instead");
    }
    pool.remove(index, world.queries != 0);
    world.refit(index, pool);
}

bool is_enabled(scene::World& world, Entity entity, const detail::Kind& kind) {
    return holding(world, entity, kind).in_use(entity.index) != nullptr;
}

void enable(scene::World& world, Entity entity, const detail::Kind& kind, bool on) {
    if (on != is_enabled(world, entity, kind)) {
        Pool& pool = world.pool(kind);
        pool.set_enabled(pool.slot_of(entity.index), on);
        world.new_tweens = world.new_tweens || &pool == &world.tweens;
        world.refit(entity.index, pool);
    }
}

void visit_each(scene::World& world, std::span<const detail::Kind* const> kinds, std::span<void*> found,
                const std::function<void(Entity)>& visit) {
    std::array<Source, detail::query_limit> sources;
    const Source* smallest = sources.data();
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const Pool& pool = world.pool(*kinds[i]);
        sources[i] = {&pool, pool.slot_count()};
        smallest = sources[i].slots < smallest->slots ? &sources[i] : smallest;
    }
    const Query query(world);
    for (std::uint32_t slot = 0; slot < smallest->slots; ++slot) {
        const Index index = smallest->pool->owner(slot);
        if (world.tree[index].active && gather({sources.data(), kinds.size()}, index, found)) {
            for (const Source& source : std::span(sources).first(kinds.size())) {
                world.stills.lend(*source.pool, index);
            }
            visit(world.tree.entity(index));
        }
    }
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
    remove_from(*world_, entity, kind);
}

void* Scene::find(Entity entity, const detail::Kind& kind) const {
    return find_in(*world_, entity, kind);
}

void* Scene::get(Entity entity, const detail::Kind& kind) const {
    const Pool& pool = holding(*world_, entity, kind);
    world_->stills.lend(pool, entity.index);
    return pool.find(entity.index);
}

bool Scene::enabled(Entity entity, const detail::Kind& kind) const {
    return is_enabled(*world_, entity, kind);
}

void Scene::set_enabled(Entity entity, const detail::Kind& kind, bool on) {
    enable(*world_, entity, kind, on);
}

void Scene::each(std::span<const detail::Kind* const> kinds, std::span<void*> found,
                 const std::function<void(Entity)>& visit) {
    visit_each(*world_, kinds, found, visit);
}

void* find_component(Scene& scene, Entity entity, const ComponentType& type) {
    return find_in(scene::World::of(scene), entity, *type.kind);
}

const void* find_component(const Scene& scene, Entity entity, const ComponentType& type) {
    return find_in(scene::World::of(scene), entity, *type.kind);
}

void remove_component(Scene& scene, Entity entity, const ComponentType& type) {
    remove_from(scene::World::of(scene), entity, *type.kind);
}

void each_component(Scene& scene, const ComponentType& type,
                    const std::function<void(Entity, void*)>& visit) {
    void* found = nullptr;
    visit_each(scene::World::of(scene), {&type.kind, 1}, {&found, 1},
               [&](Entity entity) { visit(entity, found); });
}

bool component_enabled(const Scene& scene, Entity entity, const ComponentType& type) {
    return is_enabled(scene::World::of(scene), entity, *type.kind);
}

void set_component_enabled(Scene& scene, Entity entity, const ComponentType& type, bool on) {
    enable(scene::World::of(scene), entity, *type.kind, on);
}

} // namespace diorama

#include "scene/world.hpp"

#include "core/place.hpp"
#include "scene/checks.hpp"

#include <string_view>

namespace diorama::internal::scene {
namespace {

/// A game that is built with hidden symbols, and links the shared library, has its own Kind for each of
/// Diorama's types. Only their names show that two are the same.
bool is_built_in(const detail::Kind& kind) {
    const std::string_view name = kind.type->name();
    return name.starts_with("N7diorama") && name.find("_GLOBAL__N") == std::string_view::npos;
}

} // namespace

World::World(const Resources& owner, ComponentTypes registered)
    : resources(owner), types(std::move(registered)) {}

Pool* World::find_pool(const detail::Kind& kind) {
    for (const auto& candidate : pools) {
        if (&candidate->kind() == &kind) {
            return candidate.get();
        }
    }
    if (is_built_in(kind)) {
        for (const auto& candidate : pools) {
            if (*candidate->kind().type == *kind.type) {
                return candidate.get();
            }
        }
    }
    return nullptr;
}

Pool& World::pool(const detail::Kind& kind) {
    if (Pool* found = find_pool(kind)) {
        return *found;
    }
    const ComponentType* table = nullptr;
    for (const auto& type : types.all()) {
        if (type->kind == &kind || (is_built_in(kind) && *type->kind->type == *kind.type)) {
            table = type.get();
        }
    }
    return *pools.emplace_back(std::make_unique<Pool>(kind, table));
}

void* World::add(const Scene& scene, Index index, const detail::Kind& kind, void* component) {
    Pool& into = pool(kind);
    if (const ComponentType* table = into.table()) {
        core::at(table->name, [&] {
            check_fields(*table, component);
            if (table->check) {
                table->check(component, scene, tree.entity(index));
            }
        });
    }
    if (&into == &cameras) {
        Following fresh;
        followings.add(index, &fresh, queries != 0);
    }
    new_tweens = new_tweens || &into == &tweens;
    refit(index, into);
    return into.add(index, component, queries != 0);
}

void World::rearrange(Index index) {
    stills.disturb(index);
    draw_list.changed();
}

void World::refit(Index index, const Pool& pool) {
    if (draw_list.changed(pool, *this) || &pool == &tweens || &pool == &animations) {
        stills.disturb(index);
    }
}

Transform World::local(Index index, double back) const {
    const auto* now = transforms.in_use<Transform>(index);
    if (now == nullptr) {
        return {};
    }
    return back > 0 ? motion.rewind(index, *now, back) : *now;
}

Affine World::place(Index index, double back) const {
    return index == 0 ? Affine() : place(tree[index].parent, back) * Affine(local(index, back));
}

Error World::blame(Index index, const Error& error) const {
    const std::string entity = tree.describe(index);
    return {error.file(), error.place().empty() ? entity : entity + ", " + error.place(), error.cause()};
}

} // namespace diorama::internal::scene

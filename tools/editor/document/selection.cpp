#include "document/selection.hpp"

#include <algorithm>

namespace diorama::editor {

bool Selection::contains(Entity entity) const {
    return entity && entity.index < by_index_.size() && by_index_[entity.index] == entity;
}

std::vector<Entity> Selection::roots() const {
    const Scene& scene = draft_.scene();
    std::vector<Entity> result;
    for (const Entity entity : entities_) {
        Entity above = scene.parent(entity);
        while (above && !contains(above)) {
            above = scene.parent(above);
        }
        if (!above) {
            result.push_back(entity);
        }
    }
    return result;
}

void Selection::add(SceneDraft::Id id) {
    const Entity entity = draft_.entity(id);
    if (entity && !contains(entity)) {
        by_index_.resize(std::max<std::size_t>(by_index_.size(), entity.index + 1));
        by_index_[entity.index] = entity;
        entities_.push_back(entity);
        ids_.push_back(id);
    }
}

Selection::Kept Selection::ids_of(std::span<const Entity> entities) const {
    Kept ids(entities.size());
    std::ranges::transform(entities, ids.begin(),
                           [&](Entity entity) { return draft_.id(draft_.owner(entity)); });
    return ids;
}

void Selection::set(std::span<const Entity> entities) {
    restore(ids_of(entities));
}

void Selection::add(std::span<const Entity> entities) {
    for (const SceneDraft::Id id : ids_of(entities)) {
        add(id);
    }
    ++revision_;
}

void Selection::toggle(Entity entity) {
    Kept ids = ids_;
    if (const SceneDraft::Id id = draft_.id(draft_.owner(entity)); std::erase(ids, id) == 0) {
        ids.push_back(id);
    }
    restore(std::move(ids));
}

void Selection::restore(Kept ids) {
    for (const Entity entity : entities_) {
        by_index_[entity.index] = {};
    }
    entities_.clear();
    ids_.clear();
    for (const SceneDraft::Id id : std::exchange(ids, {})) {
        add(id);
    }
    ++revision_;
}

} // namespace diorama::editor

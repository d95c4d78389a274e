#pragma once

#include <diorama/io/scene_draft.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace diorama::editor {

/// The selected entities, in the order that they were chosen. Choosing a prefab's copy chooses the entity
/// that names the prefab.
class Selection {
public:
    /// A selection in a form that outlasts entity handles.
    using Kept = std::vector<SceneDraft::Id>;

    explicit Selection(const SceneDraft& draft) : draft_(draft) {}

    /// Commands may be given this span, though they change the selection.
    [[nodiscard]] std::span<const Entity> entities() const { return entities_; }
    [[nodiscard]] bool empty() const { return entities_.empty(); }
    [[nodiscard]] std::size_t size() const { return entities_.size(); }
    [[nodiscard]] bool contains(Entity entity) const;

    /// The one chosen last, or none.
    [[nodiscard]] Entity primary() const { return empty() ? Entity() : entities_.back(); }

    /// Those with no selected ancestor: the ones to move.
    [[nodiscard]] std::vector<Entity> roots() const;

    /// Rises with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    void set(std::span<const Entity> entities);
    void set(Entity entity) { set({&entity, 1}); }
    void add(std::span<const Entity> entities);
    void toggle(Entity entity);
    void clear() { restore({}); }

    [[nodiscard]] const Kept& kept() const { return ids_; }

    /// Leaves out those that are gone.
    void restore(Kept ids);

private:
    void add(SceneDraft::Id id);
    [[nodiscard]] Kept ids_of(std::span<const Entity> entities) const;

    const SceneDraft& draft_;
    std::vector<Entity> entities_;
    Kept ids_;
    std::vector<Entity> by_index_;
    std::uint64_t revision_ = 1;
};

} // namespace diorama::editor

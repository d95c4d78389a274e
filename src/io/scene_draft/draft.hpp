#pragma once

#include "io/scene_draft/stage.hpp"
#include "io/scene_file/references.hpp"

namespace diorama::internal::io {

/// Everything in a SceneDraft.
class Draft {
public:
    Draft(const std::filesystem::path& file, Assets& loader, const ComponentTypes& types);

    /// Throws Error for an entity that the file does not have itself. The second takes none for the top.
    [[nodiscard]] Id id(Entity entity) const;
    [[nodiscard]] Id id_or_top(Entity entity) const { return entity ? id(entity) : 0; }

    void place(Id id, const Position& to);

    /// A node's JSON, to be changed at once. The scene follows in settle().
    Json& change(Id id);

    /// Changes every mention of a name, in the settings and in those nodes.
    void respell(std::span<const Id> ids, Mention kind, std::string_view from, std::string_view to);

    std::filesystem::path path; ///< With the real path of its folder.
    Assets& assets;
    Outline outline;
    Stage stage;
    std::vector<std::string_view> entity_keys; ///< In the order that they are written.
    std::optional<References> references;      ///< Kept through a run of changes.
};

} // namespace diorama::internal::io

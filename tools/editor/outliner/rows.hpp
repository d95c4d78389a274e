#pragma once

#include "document/document.hpp"

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

namespace diorama::editor {

/// The lines of the Outliner: the tree as far as it is unfolded, or the entities that a search finds. They
/// are listed again only when the tree changes.
class OutlinerRows {
public:
    struct Row {
        Entity entity;
        int depth = 0;
        bool has_children = false;
    };

    /// They last until the next call.
    const std::vector<Row>& update(const Document& document, const std::string& search);

    [[nodiscard]] std::optional<std::size_t> find(Entity entity) const;

    [[nodiscard]] bool unfolded(const Document& document, Entity entity) const;
    void set_unfolded(const Document& document, Entity entity, bool on);

    /// Unfolds all that an entity is under.
    void reveal(const Document& document, Entity entity);

private:
    void add(const Document& document, Entities siblings, int depth);

    std::vector<Row> rows_;
    std::unordered_set<std::uint64_t> unfolded_;
    std::string search_;
    std::optional<std::uint64_t> listed_at_;
};

} // namespace diorama::editor

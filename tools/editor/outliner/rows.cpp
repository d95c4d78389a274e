#include "outliner/rows.hpp"

#include "browser/listing.hpp"

#include <algorithm>

namespace diorama::editor {
namespace {

/// An id outlasts undo. A prefab's copy has none, and goes by its slot, which outlasts a reload.
std::uint64_t key_of(const Document& document, Entity entity) {
    const SceneDraft::Id id = document.draft().id(entity);
    return id != 0 ? id : std::uint64_t{1} << 32 | entity.index;
}

} // namespace

const std::vector<OutlinerRows::Row>& OutlinerRows::update(const Document& document,
                                                           const std::string& search) {
    if (listed_at_ != document.tree_revision() || search != search_) {
        listed_at_ = document.tree_revision();
        search_ = search;
        rows_.clear();
        add(document, document.scene().children(), 0);
    }
    return rows_;
}

void OutlinerRows::add(const Document& document, Entities siblings, int depth) {
    for (const Entity entity : siblings) {
        const std::vector<Entity> children = document.scene().children(entity);
        if (search_.empty()) {
            rows_.push_back({entity, depth, !children.empty()});
        } else if (mentions(document.scene().name(entity), search_)) {
            rows_.push_back({entity});
        }
        if (!children.empty() && (!search_.empty() || unfolded(document, entity))) {
            add(document, children, depth + 1);
        }
    }
}

std::optional<std::size_t> OutlinerRows::find(Entity entity) const {
    const auto found = std::ranges::find(rows_, entity, &Row::entity);
    return found != rows_.end() ? std::optional<std::size_t>(found - rows_.begin()) : std::nullopt;
}

bool OutlinerRows::unfolded(const Document& document, Entity entity) const {
    return unfolded_.contains(key_of(document, entity));
}

void OutlinerRows::set_unfolded(const Document& document, Entity entity, bool on) {
    const std::uint64_t key = key_of(document, entity);
    if (on ? unfolded_.insert(key).second : unfolded_.erase(key) != 0) {
        listed_at_.reset();
    }
}

void OutlinerRows::reveal(const Document& document, Entity entity) {
    for (Entity above = document.scene().parent(entity); above; above = document.scene().parent(above)) {
        set_unfolded(document, above, true);
    }
}

} // namespace diorama::editor

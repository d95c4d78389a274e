#include "io/scene_draft/outline.hpp"

#include "io/scene_draft/mentions.hpp"
#include "io/scene_file/document.hpp"
#include "io/scene_file/values.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace diorama::internal::io {
namespace {

void check_depth(int depth) {
    if (depth > limits::nesting) {
        throw Error(fmt::format("entities are nested past the limit of {} deep", limits::nesting));
    }
}

void check_entities(const Json& list, int depth) {
    for_each_item(list, [&](const Json& entity) {
        check_depth(depth);
        if_member(entity, "children", [&](const Json& children) { check_entities(children, depth + 1); });
    });
}

Json::array_t take_list(Json& object, std::string_view key) {
    Json* list = find_member(object, key);
    if (list == nullptr || list->empty()) {
        return {};
    }
    Json taken = std::exchange(*list, nullptr);
    return std::move(taken.get_ref<Json::array_t&>());
}

Json join_from(const Snapshot::Entry*& next, std::string_view key) {
    const Snapshot::Entry& entry = *next++;
    Json json = *entry.json;
    Json list = Json::array();
    for (std::size_t i = 0; i < entry.children; ++i) {
        list.push_back(join_from(next, "children"));
    }
    if (!list.empty()) {
        json[std::string(key)] = std::move(list);
    } else if (const Json* old = find_member(json, key); old != nullptr && old->is_null()) {
        json.erase(std::string(key));
    }
    return json;
}

} // namespace

Json Snapshot::join(std::string_view list) const {
    const Entry* next = entries.data();
    return join_from(next, list);
}

Json parse_outline(std::string_view text, const std::filesystem::path& path) {
    Json root = parse_scene_json(text, path);
    in_file(path, [&] {
        check_format(root);
        if_member(root, "entities", [](const Json& list) { check_entities(list, 1); });
    });
    return root;
}

Position Outline::position(Id id) const {
    const Node& node = nodes_[id];
    if (!node.parent) {
        return {};
    }
    const auto next = std::next(node.place);
    return {node.parent, next == nodes_[*node.parent].children.end() ? 0 : *next};
}

void Outline::walk(Id root, const std::function<void(Id)>& visit) const {
    visit(root);
    for (const Id child : nodes_[root].children) {
        walk(child, visit);
    }
}

Snapshot Outline::snapshot(Id root) const {
    Snapshot result;
    walk(root, [&](Id id) {
        const Node& node = nodes_[id];
        result.entries.push_back(
            {node.journal == journal_number_ ? std::make_shared<Json>(*node.json) : node.json,
             node.children.size()});
    });
    return result;
}

Id Outline::adopt(Json entity) {
    const auto id = static_cast<Id>(nodes_.size());
    Node& node = nodes_.emplace_back();
    for (Json& object : take_list(entity, "children")) {
        const Id child = adopt(std::move(object));
        nodes_[child].parent = id;
        nodes_[child].place = node.children.insert(node.children.end(), child);
    }
    node.json = std::make_shared<Json>(std::move(entity));
    return id;
}

Json& Outline::change(Id id) {
    Node& node = nodes_[id];
    if (std::exchange(node.journal, journal_number_) != journal_number_) {
        journal_.push_back({.id = id, .json = node.json});
        node.json = node.json ? std::make_shared<Json>(*node.json) : std::make_shared<Json>();
    }
    return *node.json;
}

int Outline::height(Id id) const {
    int below = 0;
    for (const Id child : nodes_[id].children) {
        below = std::max(below, height(child));
    }
    return below + 1;
}

void Outline::check(Id id, const Position& to) const {
    if (to.before != 0 && nodes_[to.before].parent != to.parent) {
        throw Error("the entity to go ahead of is not a child of the new parent");
    }
    int depth = height(id);
    for (Id above = *to.parent; above != 0; above = nodes_[above].parent.value_or(0)) {
        if (above == id) {
            throw Error("an entity cannot be a child of itself or of its descendant");
        }
        check_depth(++depth);
    }
}

void Outline::place(Id id, const Position& to) {
    if (to.parent) {
        check(id, to);
    }
    const Position from = position(id);
    if (to == from || to.before == id) {
        return;
    }
    journal_.push_back({.id = id, .position = from});
    Node& node = nodes_[id];
    if (from.parent) {
        nodes_[*from.parent].children.erase(node.place);
    }
    node.parent = to.parent;
    if (to.parent) {
        std::list<Id>& siblings = nodes_[*to.parent].children;
        node.place = siblings.insert(to.before != 0 ? nodes_[to.before].place : siblings.end(), id);
    }
}

std::vector<Id> Outline::take_over(Json root, Model model) {
    std::vector<Id> entities;
    for (Json& entity : take_list(root, "entities")) {
        entities.push_back(adopt(std::move(entity)));
    }
    change(0) = std::move(root);
    apply({.model = std::move(model)});
    return entities;
}

void Outline::apply(const Patch& patch) {
    if (patch.json) {
        change(patch.id) = *patch.json;
    } else if (patch.position) {
        place(patch.id, *patch.position);
    } else {
        journal_.push_back({.model = std::exchange(model_, patch.model)});
    }
}

std::vector<Patch> Outline::take_journal() {
    ++journal_number_;
    std::erase_if(journal_, [&](const Patch& patch) { return patch.json && *patch.json == json(patch.id); });
    return std::exchange(journal_, {});
}

void put_member(Json& object, std::string_view key, Json value, std::span<const std::string_view> order) {
    if (Json* old = find_member(object, key)) {
        *old = std::move(value);
        return;
    }
    const auto later = order.subspan(std::ranges::find(order, key) - order.begin());
    Json::object_t members;
    bool put = false;
    for (auto& [name, other] : object.get_ref<Json::object_t&>()) {
        if (!put && std::ranges::count(later, name) != 0) {
            members.emplace_back(key, nullptr);
            put = true;
        }
        members.emplace_back(name, std::move(other));
    }
    object = std::move(members);
    object[std::string(key)] = std::move(value);
}

} // namespace diorama::internal::io

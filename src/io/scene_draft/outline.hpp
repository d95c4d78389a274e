#pragma once

#include "io/json.hpp"

#include <diorama/io/scene_draft.hpp>

#include <deque>
#include <list>
#include <optional>

namespace diorama::internal::io {

using Id = SceneDraft::Id;

/// The text that an outline was read from, whose style it is written in.
using Model = std::shared_ptr<const std::string>;

/// Where an entity is in the file.
struct Position {
    std::optional<Id> parent; ///< 0 at the top, and none while it is removed.
    Id before = 0;

    friend bool operator==(const Position&, const Position&) = default;
};

/// What one change replaced: a node's JSON, its position, or the model.
struct Patch {
    Id id = 0;
    std::shared_ptr<Json> json;
    std::optional<Position> position;
    Model model;
};

/// An outline at one moment. It shares the nodes' JSON, and any thread may read it.
struct Snapshot {
    struct Entry {
        std::shared_ptr<const Json> json;
        std::size_t children = 0;
    };

    std::vector<Entry> entries; ///< Parents before children.

    /// The first node, with its descendants in it. `list` is the key of its children.
    [[nodiscard]] Json join(std::string_view list) const;
};

/// Parses the text of a scene file. Throws Error unless it has a known version and a tree of entities.
Json parse_outline(std::string_view text, const std::filesystem::path& path);

/// The JSON of a scene file, cut into a node for each entity, and a journal of the changes to it. Node 0 is
/// the top of the file. Nodes are never destroyed, so a patch can always be applied.
class Outline {
public:
    struct Node {
        std::shared_ptr<Json> json; ///< Its list of children is null here, or empty if it was written so.
        std::optional<Id> parent;
        std::list<Id> children;
        std::list<Id>::iterator place;
        std::uint64_t journal = 0; ///< While that one is open, nothing else holds `json`.
    };

    [[nodiscard]] const Node& operator[](Id id) const { return nodes_[id]; }
    [[nodiscard]] const Json& json(Id id) const { return *nodes_[id].json; }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    [[nodiscard]] const Model& model() const { return model_; }
    [[nodiscard]] Position position(Id id) const;

    /// Calls `visit` for a node and its descendants, parents first.
    void walk(Id root, const std::function<void(Id)>& visit) const;

    [[nodiscard]] Snapshot snapshot(Id root = 0) const;

    /// Makes nodes of an entity and its children. They are not in the file until they are placed.
    Id adopt(Json entity);

    /// A node's JSON, to be changed at once.
    Json& change(Id id);

    /// Throws Error for a circle, and past limits::nesting.
    void place(Id id, const Position& to);

    /// Takes the settings and the model from another file, and returns its entities, which are not placed.
    std::vector<Id> take_over(Json root, Model model);

    void apply(const Patch& patch);

    [[nodiscard]] bool edited() const { return !journal_.empty(); }

    /// The patches since the last call, less those that came to nothing.
    std::vector<Patch> take_journal();

private:
    void check(Id id, const Position& to) const;
    [[nodiscard]] int height(Id id) const;

    std::deque<Node> nodes_{1};
    Model model_;
    std::vector<Patch> journal_;
    std::uint64_t journal_number_ = 1;
};

/// Sets a member. A new one goes ahead of the first that `order` has after it.
void put_member(Json& object, std::string_view key, Json value, std::span<const std::string_view> order);

/// The keys of the top of a file, in the order that they are written.
inline constexpr std::array<std::string_view, 8> file_keys{"diorama",   "view",    "layers", "textures",
                                                           "materials", "ambient", "post",   "entities"};

} // namespace diorama::internal::io

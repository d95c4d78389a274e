#pragma once

#include "io/scene_draft/mentions.hpp"
#include "io/scene_draft/outline.hpp"
#include "io/scene_file/component_reader.hpp"

#include <map>
#include <set>

namespace diorama::internal::io {

/// Keeps a Scene in step with an Outline, entity by entity. What cannot be read is left out, and noted.
class Stage {
public:
    using Problem = SceneDraft::Problem;

    /// Both references must outlive it. It is empty until reload().
    Stage(const Outline& outline, std::filesystem::path path, Assets& assets, const ComponentTypes& types);
    ~Stage();
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    [[nodiscard]] Scene& scene() { return scene_; }
    [[nodiscard]] std::uint64_t tree_revision() const { return tree_revision_; }
    [[nodiscard]] Id id(Entity entity) const;
    [[nodiscard]] Entity entity(Id id) const;

    /// What its file says of an entity, be it a prefab's copy; null for one that was made in the scene.
    [[nodiscard]] const Json* json(Entity entity) const;

    /// The nodes that may name an entity.
    [[nodiscard]] std::vector<Id> linked() const;

    [[nodiscard]] std::vector<Problem> problems() const;
    [[nodiscard]] std::span<const Problem> problems(Entity entity) const;

    /// As SceneDraft::get(), and what that would be if the file said nothing.
    FieldValue read(Entity entity, const ComponentType& table, const Field& field);
    FieldValue default_of(const ComponentType& table, const Field& field);

    /// A node has been placed or removed. The scene follows at once, but for a new entity's components.
    void placed(Id id);

    /// A node's JSON has changed. The scene follows in settle().
    void changed(Id id);

    /// Only this field has changed, which is quicker to follow, and leaves what is playing alone.
    void changed(Id id, const ComponentType& table, const Field& field, const FieldValue& value);

    // As in SceneDraft.
    void settle();
    void rewind();
    void refresh();
    void reload();
    [[nodiscard]] bool outdated() const;

private:
    using File = std::shared_ptr<const SceneDocument>;

    /// What an entity of the scene stands for.
    struct Shown {
        Entity entity;
        Id id = 0;
        File file;                  ///< Of a prefab's copy, as are the next two.
        const Json* copy = nullptr; ///< Within `file`.
        Entity host;
        std::optional<std::string> prefab; ///< The one whose copies it has.
        std::vector<Problem> problems;
        bool stale = false;
        bool timed = false; ///< Time changes it.
    };

    // stage.cpp: entities
    [[nodiscard]] const Shown* find(Entity entity) const;
    [[nodiscard]] Source source_of(const Shown& shown) const;
    Entity make(Shown shown, Entity parent);
    Entity make(Id id, Entity parent);
    void touch(Entity entity);
    void touch_all();
    void show_name(Entity entity);
    void show_prefab(Entity entity);
    void copy_in(const Json& list, Entity parent, Entity before, const File& file, Entity host);
    void show_stale();
    void find_cameras();
    bool attempt(Entity entity, const std::string& key, const std::function<void()>& read);

    // stage_components.cpp
    void show_components(Entity entity);
    void show_component(Entity entity, const ComponentType& table, const Json& json);
    void explain(Entity entity, const ComponentType& table, Json json);
    void drop_undriven(Entity entity);
    void catch_up(Entity entity);
    void mark(Entity entity);
    bool set_in_place(Entity entity, const ComponentType& table, const Field& field, const FieldValue& value);

    // stage_files.cpp
    std::shared_ptr<SceneDocument> read_file_settings(Json json, const std::filesystem::path& path);
    void show_settings();
    [[nodiscard]] bool change_in_place(const SceneDocument& newer) const;
    File open_prefab(const std::string& reference, Entity host);
    void watch(const std::filesystem::path& file);
    VisitMention watcher(const std::filesystem::path& folder);

    const Outline& outline_;
    std::filesystem::path path_;
    Assets& assets_;
    TextureId marker_;
    std::shared_ptr<SceneDocument> main_; ///< Its settings; the entities are the outline's.
    std::map<std::filesystem::path, File> prefabs_;
    std::map<std::filesystem::path, std::filesystem::file_time_type> watched_;
    Scene scene_;
    std::optional<ComponentReader> reader_;
    std::map<const ComponentType*, std::shared_ptr<void>> defaults_;

    std::vector<Entity> entities_; ///< By id.
    std::deque<Shown> shown_;      ///< By the entity's index.
    std::vector<Entity> stale_;
    std::set<std::uint32_t> linked_; ///< The indices of those that depend on names.
    std::vector<Problem> setting_problems_;
    std::vector<std::pair<File, Entity>>
        filming_; ///< The prefabs that have camera textures, and their hosts.
    std::uint64_t tree_revision_ = 1;
    std::uint64_t linked_revision_ = 0;
    bool settings_stale_ = true;
    bool lost_ = false; ///< A system has changed the hierarchy so that a change could not be followed.
};

/// The list in a `tweens` component, in either of its forms; null when there is none.
const Json* tween_list(const Json& tweens);

} // namespace diorama::internal::io

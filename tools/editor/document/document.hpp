#pragma once

#include "document/selection.hpp"

#include <diorama/core/error.hpp>
#include <diorama/editor_system.hpp>
#include <diorama/io/scene_draft.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::editor {

class Recovery;

using Entities = std::span<const Entity>;

struct DocumentOptions {
    ComponentTypes types;
    std::vector<EditorSystem> systems;
    /// Where unsaved work is kept in case the program is killed. Empty keeps none.
    std::filesystem::path recovery_folder;
};

/// A scene file being edited: its commands, history, selection and playhead.
///
/// Only commands change what is saved; scene() follows them, and whatever else happens to it is never saved.
/// A command is one step to undo. It passes over entities that it does not apply to, such as a prefab's
/// copies, and one that throws Error has changed nothing. Entity handles last through field edits and
/// moves; across anything else, keep draft().id().
class Document {
public:
    /// Opens a file, or starts an empty scene when there is none yet. `assets` must outlive it.
    /// Throws Error for a file that is not a scene; lesser faults are in draft().problems().
    Document(const std::filesystem::path& path, Assets& assets, DocumentOptions options = {});
    ~Document();
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    /// To draw and to look at. Its address never changes.
    [[nodiscard]] Scene& scene() { return draft_.scene(); }
    [[nodiscard]] const Scene& scene() const { return draft_.scene(); }

    /// What the file says, its problems, lasting ids, and which entities are a prefab's.
    [[nodiscard]] const SceneDraft& draft() const { return draft_; }
    [[nodiscard]] Assets& assets() const { return assets_; }

    /// Selecting is not a step, but undo and redo bring back what was selected.
    [[nodiscard]] Selection& selection() { return selection_; }
    [[nodiscard]] const Selection& selection() const { return selection_; }

    /// Rise whenever the file or the scene's entities change; the second only for which entities there are,
    /// their names and their hierarchy.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] std::uint64_t tree_revision() const { return draft_.tree_revision() + system_runs_; }

    /// Once a frame, before drawing: plays, runs the game's systems, reloads assets and keeps unsaved work.
    /// `output` is the Game view's. What goes wrong is told to the assets' log.
    void update(double seconds, const Output& output = {});

    /// Tells the assets' log.
    void report(const Error& error) const;

    // History

    /// Makes all the commands in `commands` one step.
    void step(std::string name, const std::function<void()>& commands);

    /// The same across frames, for a drag. Beginning one ends any other, as do undo, redo and saving.
    void begin_gesture(std::string name);
    void end_gesture();
    void cancel_gesture();
    [[nodiscard]] bool in_gesture() const { return in_gesture_; }

    /// A number of its own for the gesture that is going on; 0 when none is.
    [[nodiscard]] std::uint64_t gesture() const { return in_gesture_ ? gestures_begun_ : 0; }

    /// Such as "Move"; empty when there is no such step, and the call then does nothing.
    [[nodiscard]] std::string_view undo_name() const;
    [[nodiscard]] std::string_view redo_name() const;
    void undo();
    void redo();

    // Entities. What is made becomes the selection. `before` is a child of `parent`; none is last.

    /// A name that is taken gets a number.
    Entity create(std::string_view name, Entity parent = {}, Entity before = {});
    Entity create_prefab(const std::filesystem::path& file, Entity parent = {}, Entity before = {});
    void rename(Entity entity, std::string_view name);
    void duplicate(Entities entities);
    void remove(Entities entities);
    void set_enabled(Entities entities, bool enabled);

    /// Reorders or reparents, keeping their sequence and their places in the world.
    void move(Entities entities, Entity parent, Entity before = {});

    /// As a scene file's text, with the textures, materials and layers that they use.
    [[nodiscard]] std::string copy(Entities entities) const;
    void paste(std::string_view text, Entity parent = {}, Entity before = {});

    // Components. A property is a component and its field, such as "sprite.pivot".

    /// With what it needs to show at once, such as a mesh's first triangle.
    void add_component(Entities entities, std::string_view component);

    /// With the tweens that drive it.
    void remove_component(Entities entities, std::string_view component);
    void set_component_enabled(Entities entities, std::string_view component, bool enabled);

    /// What the file says, or the default; of a field that a tween drives, its value at the playhead.
    [[nodiscard]] FieldValue get(Entity entity, std::string_view property) const;

    /// A field that a tween drives gets a key at the playhead. A texture or a font is one from assets(), a
    /// path is absolute, and an entity that is referred to is given a name if it needs one.
    void set(Entities entities, std::string_view property, const FieldValue& value);
    void set(Entity entity, std::string_view property, const FieldValue& value) {
        set({&entity, 1}, property, value);
    }

    /// Sets those of its fields that differ. Within a step or a gesture it is cheap enough for thousands.
    void set_transform(Entity entity, const Transform& transform);

    /// Sets a value in each entity, or with the entity none in the settings, as the file spells it.
    /// No text removes it: set_json(entities, {"sprite", "frame"}, "\"head\"").
    void set_json(Entities entities, SceneDraft::Keys keys, std::string_view json);

    /// Gives a key of the settings, or a layer, another name, wherever it is used.
    void rename_setting(FieldType kind, std::string_view from, std::string_view to);

    // The playhead

    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] bool playing() const { return mode_ == Mode::playing; }

    /// Neither playing nor paused: the scene is as the file says.
    [[nodiscard]] bool stopped() const { return mode_ == Mode::stopped; }
    void play();
    void pause();
    void seek(double seconds);
    void stop();

    // The file

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] bool dirty() const;

    /// What save() would write.
    [[nodiscard]] std::string text() const { return draft_.text(path_); }

    /// What to ask about before save(). Comments are kept, unless what they stand by is gone.
    [[nodiscard]] bool would_drop_comments() const;
    [[nodiscard]] bool changed_on_disk() const;

    /// Whole or not at all, with no questions. Throws Error.
    void save();
    void save_as(const std::filesystem::path& path);

    /// Takes what is on the disk now, as a step that can be undone.
    void revert();

    /// Whether an earlier run left unsaved work on this file. It stays until one of the two calls is made.
    /// Destroying a Document forgets its own unsaved work, so ask about that first.
    [[nodiscard]] bool has_recovery() const;
    void recover();
    void discard_recovery();

    /// For a program that must end with no questions: keeps unsaved work now, and past this Document's end.
    void keep_for_recovery();

private:
    enum class Mode : std::uint8_t { stopped, playing, paused };

    struct Step {
        std::string name;
        SceneDraft::Edit edit;
        Selection::Kept selection_beyond; ///< On the far side of the edit.
        Selection::Kept selection_here;
        std::uint64_t number = 0;
    };

    void close_step();
    void abandon_step();
    void travel(std::vector<Step>& from, std::vector<Step>& to);
    void settle();
    void set_field(Entity entity, const ComponentType& type, const Field& field, const FieldValue& value);
    void keep_in_place(Entity entity, const Affine& change);
    void rewind();
    void advance();
    void run_editing_systems(double seconds);
    void watching_systems(const std::function<void()>& action);
    void keep_unsaved_work();
    void flush_recovery();
    [[nodiscard]] std::vector<Entity> roots_of(Entities entities) const;
    [[nodiscard]] std::vector<Entity> having(Entities entities, std::string_view component) const;
    void insert(std::string name, std::string_view text, Entity parent, Entity before);
    void name_for_reference(Entity entity);
    [[nodiscard]] std::uint64_t state() const;

    Assets& assets_;
    std::vector<EditorSystem> systems_;
    std::filesystem::path path_;
    std::optional<std::string> on_disk_; ///< The file as it was last read or written.
    SceneDraft draft_;
    Selection selection_{draft_};
    std::filesystem::path recovery_folder_;
    std::unique_ptr<Recovery> recovery_;
    std::uint64_t assets_revision_;
    bool assets_outdated_ = false;
    double since_disk_ = 0;
    std::uint64_t revision_ = 1;

    std::vector<Step> done_;
    std::vector<Step> undone_;
    std::string step_name_;
    Selection::Kept selected_before_;
    int step_depth_ = 0;
    bool in_gesture_ = false;
    std::uint64_t gestures_begun_ = 0;
    std::uint64_t steps_made_ = 0;
    std::uint64_t saved_state_ = 0;
    std::uint64_t kept_state_ = 0; ///< The one that was last kept for recovery, or saved.
    std::uint64_t selected_in_tree_ = 0;

    Mode mode_ = Mode::stopped;
    double time_ = 0;
    Output output_;
    std::weak_ptr<void> systems_held_;
    std::uint64_t system_runs_ = 0;
};

} // namespace diorama::editor

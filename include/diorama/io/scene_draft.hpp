#pragma once

#include <diorama/core/checked_pointer.hpp>
#include <diorama/io/assets.hpp>
#include <diorama/scene/scene.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

namespace internal::io {
class Draft;
struct Patch;
} // namespace internal::io

/// A scene file held open by a tool that edits it. Changes are made to what the file says, and scene()
/// follows them in place. So nothing that happens to the scene is saved, and nothing in the file is lost:
/// not its layout, a component of an unknown type, or a reference to a file that is missing.
///
/// The calls that change it take the entities that the file itself has. They throw Error for any other.
class SceneDraft {
public:
    /// The way to a value from its entity, or from the top of the file: {"sprite", "color"}.
    using Keys = std::initializer_list<std::string_view>;

    /// Names one of the file's entities for as long as the draft lasts. 0 is none.
    using Id = std::uint32_t;

    /// Something that load_scene() would refuse. The scene does without it, and shows a marker in the place
    /// of what would have been drawn.
    struct Problem {
        Entity entity{};       ///< None for the settings.
        std::string key{};     ///< Such as "sprite", "prefab", "textures.hero" or "layers[0]".
        std::string message{}; ///< The place and the cause.
    };

    /// Changes that were made together, to be taken back together.
    using Edit = std::shared_ptr<const std::vector<internal::io::Patch>>;

    /// Reads `text` as the file at `path`. `assets` must outlive it. Throws Error only for text that does not
    /// have the outline of a scene; the rest are problems().
    SceneDraft(std::string text, const std::filesystem::path& path, Assets& assets,
               const ComponentTypes& types = {});
    ~SceneDraft();
    SceneDraft(SceneDraft&&) noexcept;
    SceneDraft& operator=(SceneDraft&&) noexcept;

    /// Its address never changes.
    [[nodiscard]] Scene& scene();
    [[nodiscard]] const Scene& scene() const;

    /// The file, as it would be at `path`. What has not changed keeps its text, comments included.
    [[nodiscard]] std::string text(const std::filesystem::path& path) const;

    /// A function that returns what text() would now. Any thread may call it, while the draft goes on
    /// changing.
    [[nodiscard]] std::function<std::string()> deferred_text(const std::filesystem::path& path) const;

    /// How many comments the text of a scene file has.
    [[nodiscard]] static std::size_t count_comments(std::string_view text);

    [[nodiscard]] std::vector<Problem> problems() const;
    [[nodiscard]] std::span<const Problem> problems(Entity entity) const;

    // Entities

    /// 0 for one that the file does not have itself: a prefab's copy, or one that was made in the scene.
    [[nodiscard]] Id id(Entity entity) const;

    /// None while it is removed.
    [[nodiscard]] Entity entity(Id id) const;

    /// The nearest of an entity and its ancestors that has an id, or none.
    [[nodiscard]] Entity owner(Entity entity) const;

    /// Rises whenever entities are made, removed, moved or renamed, or their handles change.
    [[nodiscard]] std::uint64_t tree_revision() const;

    /// Adds the entities in the text of a scene file just ahead of the child `before`, or last, and those of
    /// its textures, materials and layers that this file lacks. Names that are taken get a number.
    std::vector<Entity> insert(std::string_view text, Entity parent = {}, Entity before = {});

    /// The text of a scene file that has these, their descendants and what they use. Its paths are absolute.
    [[nodiscard]] std::string extract(std::span<const Entity> entities) const;

    /// Removes entities, their descendants, and the references to them.
    void remove(std::span<const Entity> entities);

    /// As Scene::set_parent().
    void move(Entity entity, Entity parent, Entity before = {});

    // Values. The entity none stands for the top of the file, where the settings are.

    /// The keys that an entity has in the file, in order, but for "children".
    [[nodiscard]] std::vector<std::string> keys(Entity entity) const;
    [[nodiscard]] bool has(Entity entity, Keys keys) const;

    /// A value's JSON; empty when there is none.
    [[nodiscard]] std::string json(Entity entity, Keys keys) const;

    /// By one key or two. No text removes the value. References follow a new "name". Throws Error for text
    /// that is not JSON.
    void set_json(Entity entity, Keys keys, std::string_view json);

    /// What the file says of a field. It is the default where the file says nothing, or nothing usable.
    [[nodiscard]] FieldValue get(Entity entity, const ComponentType& type, const Field& field) const;

    /// A default is left out of the file. Throws Error for a value that Field::check() refuses.
    void set(Entity entity, const ComponentType& type, const Field& field, const FieldValue& value);

    /// The JSON by which this file would say a value.
    [[nodiscard]] std::string spell(const Field& field, const FieldValue& value) const;

    /// Renames a texture's key, a material's or a layer, wherever it is used. Throws Error when `to` is
    /// taken.
    void rename(FieldType kind, std::string_view from, std::string_view to);

    // Following the file

    /// Finishes bringing the scene up to date. Call it after a run of changes, before using the scene.
    void settle();

    /// Whether there have been changes since the last take_edit().
    [[nodiscard]] bool edited() const;

    /// Those changes; null when they came to nothing. A value that was set many times is in it once.
    Edit take_edit();

    /// Takes back the latest edit that is still in force, and returns the edit that takes that back in turn.
    Edit undo(const Edit& edit);

    /// Makes the file say what `text` does at `path`, as a change like any other. Throws Error as the
    /// constructor does.
    void replace(std::string text, const std::filesystem::path& path);

    /// Takes the scene back to time 0, at the cost of the entities that time changes. Handles stay valid.
    void rewind();

    /// Reads everything again from the assets as they now are, problems included. Only copies get new
    /// handles.
    void refresh();

    /// Makes the scene afresh, at time 0 and without its systems. Handles change.
    void reload();

    /// Whether a prefab's file, or one that was a problem, has changed since the last refresh() or reload().
    [[nodiscard]] bool outdated() const;

private:
    detail::CheckedUnique<internal::io::Draft> draft_;
};

} // namespace diorama

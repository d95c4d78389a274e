#pragma once

#include <diorama/core/checked_pointer.hpp>
#include <diorama/core/transform.hpp>
#include <diorama/draw/effect.hpp>
#include <diorama/draw/group.hpp>
#include <diorama/draw/hit_area.hpp>
#include <diorama/draw/view.hpp>
#include <diorama/scene/component_types.hpp>
#include <diorama/scene/scene_camera.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace diorama {

class Frame;
class Mesh;
class Resources;
class TileMap;

namespace internal::scene {
struct World;
}

namespace detail {

/// Refuses the types that are easily taken for a component, but that a scene would keep and never draw.
template <class T, class Plain = std::remove_cv_t<T>>
struct Component {
    static_assert(!std::is_same_v<Plain, Camera>, "an entity's camera is a SceneCamera");
    static_assert(!std::is_same_v<Plain, Mesh>, "an entity's mesh is a SceneMesh");
    static_assert(!std::is_same_v<Plain, TileMap>, "an entity's map is a SceneTileMap");
    static_assert(!std::is_same_v<Plain, Tween>, "an entity's tweens are the list in its Tweens");
    static constexpr const Kind& kind = kind_of<Plain>;
};

} // namespace detail

namespace limits {
/// Seconds that Scene::advance_to() will step through for what depends on its past.
inline constexpr std::int64_t stepped_seconds = std::int64_t{24} * 3600;
} // namespace limits

/// When a system runs.
enum class Phase : std::uint8_t {
    update,      ///< First in each step.
    late_update, ///< After tweens and animations, and before cameras follow.
    pre_render,  ///< First in each draw(); its dt is the time stepped since the last one.
};

/// A key in the scene file's `textures` or `materials`.
template <class Id>
struct Named {
    std::string name{};
    Id id{};
};

/// A texture that shows what an entity's SceneCamera sees, whether or not that camera is active.
struct CameraTexture {
    TextureId texture{};
    Entity camera{};
};

/// Entities in a hierarchy, with components: those of the scene file, and any movable type of the game's own.
/// A reference to a component lasts until that component is removed, and may be written to at any time.
/// Every call but contains() throws Error on a stale entity. It belongs to the thread of its Resources.
class Scene {
public:
    using System = std::function<void(Scene& scene, double dt)>;

    /// `resources` must outlive the scene.
    explicit Scene(const Resources& resources, ComponentTypes types = {});
    explicit Scene(const Resources&&, ComponentTypes = {}) = delete;
    ~Scene();
    Scene(Scene&&) noexcept;
    Scene& operator=(Scene&&) noexcept;

    // Entities

    /// Adds an entity with a Transform, as the last child of `parent`. Names need not be unique.
    Entity create(std::string name = {}, Entity parent = {});

    /// Destroys an entity and its descendants.
    void destroy(Entity entity);

    [[nodiscard]] bool contains(Entity entity) const;

    /// How many entities there are.
    [[nodiscard]] std::size_t size() const;

    /// The first entity of that name in the sequence, or none. It searches, so keep the result.
    [[nodiscard]] Entity find(std::string_view name) const;

    [[nodiscard]] const std::string& name(Entity entity) const;
    void set_name(Entity entity, std::string name);

    /// A disabled entity and its descendants are not drawn, stepped or visited by each().
    [[nodiscard]] bool enabled(Entity entity) const;
    void set_enabled(Entity entity, bool enabled);

    /// The game's own JSON, as text; empty for none. It is checked only when the scene is saved.
    [[nodiscard]] std::string_view data(Entity entity) const;
    void set_data(Entity entity, std::string json);

    // The hierarchy. Its sequence, parents before children, settles what layer, order and key leave equal.

    [[nodiscard]] Entity parent(Entity entity) const;

    /// In sequence; with no parent, the entities at the top.
    [[nodiscard]] std::vector<Entity> children(Entity parent = {}) const;

    /// Makes an entity, with its descendants and its Transform as it is, a child of `parent`: just ahead of
    /// the child `before` in the sequence, or last. Throws Error for a circle and past limits::nesting.
    void set_parent(Entity entity, Entity parent, Entity before = {});

    /// Makes an entity the last, or the first, of its siblings. Its descendants go with it.
    void bring_to_front(Entity entity);
    void send_to_back(Entity entity);

    /// Puts siblings in the given sequence, back to front, in the places that they hold among their parent's
    /// children. The rest stay where they are.
    void reorder(std::span<const Entity> entities);

    /// The entity's place in its parent.
    [[nodiscard]] Transform& transform(Entity entity);
    [[nodiscard]] const Transform& transform(Entity entity) const;

    /// The entity's place in the world, as of now.
    [[nodiscard]] Affine world(Entity entity) const;

    /// Says that the entity has jumped: draw() does not blend the move, and a camera on it starts afresh.
    void teleport(Entity entity);

    // Components

    /// Gives an entity a component, or replaces the one it has. Throws Error for one that its table refuses.
    template <class T>
    T& add(Entity entity, T component = {}) {
        return *static_cast<T*>(add(entity, detail::Component<T>::kind, &component));
    }

    /// Does nothing when the entity has none. A Transform cannot be removed.
    template <class T>
    void remove(Entity entity) {
        remove(entity, detail::Component<T>::kind);
    }

    /// Null when the entity has none.
    template <class T>
    [[nodiscard]] T* find(Entity entity) {
        return static_cast<T*>(find(entity, detail::Component<T>::kind));
    }
    template <class T>
    [[nodiscard]] const T* find(Entity entity) const {
        return static_cast<const T*>(find(entity, detail::Component<T>::kind));
    }

    /// Throws Error when the entity has none, as do the two calls after it.
    template <class T>
    [[nodiscard]] T& get(Entity entity) {
        return *static_cast<T*>(get(entity, detail::Component<T>::kind));
    }
    template <class T>
    [[nodiscard]] const T& get(Entity entity) const {
        return *static_cast<const T*>(get(entity, detail::Component<T>::kind));
    }

    /// A disabled component acts as if it were not there.
    template <class T>
    [[nodiscard]] bool enabled(Entity entity) const {
        return enabled(entity, detail::Component<T>::kind);
    }
    template <class T>
    void set_enabled(Entity entity, bool on) {
        set_enabled(entity, detail::Component<T>::kind, on);
    }

    /// Calls `visit(entity, components&...)` for each enabled entity that has all of these enabled, in no set
    /// order. `visit` may add and destroy anything: what it adds is not visited, nor is what it destroyed.
    template <class... Components, class Visit>
    void each(Visit visit) {
        static_assert(sizeof...(Components) <= detail::query_limit);
        const std::array kinds{&detail::Component<Components>::kind...};
        std::array<void*, sizeof...(Components)> found{};
        const auto call = [&]<std::size_t... I>(Entity entity, std::index_sequence<I...>) {
            visit(entity, *static_cast<Components*>(found[I])...);
        };
        each(kinds, found,
             [&call](Entity entity) { call(entity, std::index_sequence_for<Components...>()); });
    }

    // Settings

    [[nodiscard]] View& view();
    [[nodiscard]] const View& view() const;

    [[nodiscard]] Layers& layers();
    [[nodiscard]] const Layers& layers() const;

    [[nodiscard]] Color& ambient();
    [[nodiscard]] Color ambient() const;

    /// By layer.
    [[nodiscard]] std::map<std::int32_t, Effect>& effects();
    [[nodiscard]] const std::map<std::int32_t, Effect>& effects() const;

    /// Passes over the finished picture, in order.
    [[nodiscard]] std::vector<EffectPass>& post();
    [[nodiscard]] const std::vector<EffectPass>& post() const;

    /// Drawn in this order. One whose camera is gone or disabled shows its own texels.
    [[nodiscard]] std::vector<CameraTexture>& camera_textures();
    [[nodiscard]] const std::vector<CameraTexture>& camera_textures() const;

    /// By their keys in the scene file. An unknown key is an Error; a Blend's name is always known.
    [[nodiscard]] TextureId texture(std::string_view name) const;
    [[nodiscard]] MaterialId material(std::string_view name) const;

    /// Gives a key its meaning. What already draws with its old one is not changed.
    void set_texture(std::string_view name, TextureId texture);
    void set_material(std::string_view name, MaterialId material);

    /// In the order that they were first set.
    [[nodiscard]] std::span<const Named<TextureId>> textures() const;
    [[nodiscard]] std::span<const Named<MaterialId>> materials() const;

    [[nodiscard]] const Resources& resources() const;
    [[nodiscard]] const ComponentTypes& types() const;

    // Time and drawing

    /// Systems of one phase run in the order that they were added.
    void add_system(Phase phase, System system);

    /// Moves on by `dt` seconds: update, tweens, animations, late update, then cameras. Cameras follow and
    /// shake by `real_dt`, the same step before any time scale, so they go on in a paused game.
    void step(double dt, double real_dt);
    void step(double dt) { step(dt, dt); }

    /// Moves on to a moment, with the same result by whatever calls to it came before. Systems, and cameras
    /// that lag, are stepped at 60 Hz; the rest is worked out at once. `output` is what will be drawn to,
    /// which a camera's bounds may depend on. Throws Error for a moment that is past, or too far to step to.
    void advance_to(double time, const Output& output = {});

    /// Seconds stepped so far.
    [[nodiscard]] double time() const;

    /// Gives the frame the scene's settings, time and cameras, and adds its draws. It does not clear it.
    /// Transforms and cameras are shown `blend` of the way, from 0 to 1, through the last step.
    void draw(Frame& frame, double blend = 1);

    /// The entities, less any destroyed since, for the tags that pick() found in a frame that this drew.
    /// A game's own tags below 2^32 are never mistaken for one.
    [[nodiscard]] std::vector<Entity> entities(std::span<const std::uint64_t> tags) const;

private:
    friend struct internal::scene::World;

    void* add(Entity entity, const detail::Kind& kind, void* component);
    void remove(Entity entity, const detail::Kind& kind);
    [[nodiscard]] void* find(Entity entity, const detail::Kind& kind) const;
    [[nodiscard]] void* get(Entity entity, const detail::Kind& kind) const;
    [[nodiscard]] bool enabled(Entity entity, const detail::Kind& kind) const;
    void set_enabled(Entity entity, const detail::Kind& kind, bool on);
    void each(std::span<const detail::Kind* const> kinds, std::span<void*> found,
              const std::function<void(Entity)>& visit);

    detail::CheckedUnique<internal::scene::World> world_;
};

} // namespace diorama

#pragma once

#include "scene/draw_list.hpp"
#include "scene/drawables.hpp"
#include "scene/keyed.hpp"
#include "scene/motion.hpp"
#include "scene/property.hpp"
#include "scene/stills.hpp"
#include "scene/tree.hpp"

#include <diorama/content/particles.hpp>
#include <diorama/content/trail.hpp>
#include <diorama/core/error.hpp>
#include <diorama/draw/mesh.hpp>
#include <diorama/scene/scene.hpp>
#include <diorama/scene/still.hpp>

#include <list>
#include <unordered_map>

namespace diorama::internal::scene {

/// What a camera remembers from step to step. Every entity with a SceneCamera has one.
struct Following {
    bool started = false;
    Entity target;
    Vec2 target_position;
    Vec2 target_velocity;
    double zoom = 1;        ///< At the end of the last step.
    double zoom_change = 0; ///< Over the last step.
};

/// A camera as it was on the last 60 Hz tick, before a part of a step took it to a moment between two.
struct CameraOnTick {
    Entity entity;
    Vec3 position;
    Following following;
};

struct Clock {
    double time = 0;
    double rounding = 0; ///< What summing the steps has lost, to be added back.
    double last_dt = 0;
    double last_real_dt = 0; ///< Of the last step.
    double drawn = 0;        ///< The time at the last draw.
    bool stepping = false;
    bool events_read = false;   ///< The game has had its turn to read the animations' events.
    bool between_ticks = false; ///< Systems are still on the tick before `time`.
    std::vector<CameraOnTick> cameras_on_tick;
};

/// Everything in a Scene.
struct World {
    World(const Resources& owner, ComponentTypes registered);

    static World& of(const Scene& scene) { return *scene.world_; }

    /// Makes the pool if there is none yet.
    Pool& pool(const detail::Kind& kind);
    [[nodiscard]] Pool* find_pool(const detail::Kind& kind);

    /// Checks a component against its table, if it has one, and moves it in.
    void* add(const Scene& scene, Index index, const detail::Kind& kind, void* component);

    /// Goes with a change to an entity's children, or to its place in the sequence.
    void rearrange(Index index);

    /// Goes with adding, removing or switching one of an entity's components.
    void refit(Index index, const Pool& pool);

    /// Where an entity is, with the fraction `back` of the last step undone.
    [[nodiscard]] Transform local(Index index, double back = 0) const;
    [[nodiscard]] Affine place(Index index, double back = 0) const;

    /// The same error, saying which entity it is about.
    [[nodiscard]] Error blame(Index index, const Error& error) const;

    /// Calls `visit(index, component)` for each enabled one of an enabled entity. It must not add or remove.
    template <class T, class Visit>
    void each(const Pool& from, Visit visit) const {
        for (std::uint32_t slot = 0; slot < from.slot_count(); ++slot) {
            if (from.enabled(slot) && tree[from.owner(slot)].active) {
                try {
                    visit(from.owner(slot), *static_cast<T*>(from.at(slot)));
                } catch (const Error& error) {
                    throw blame(from.owner(slot), error);
                }
            }
        }
    }

    const Resources& resources;
    ComponentTypes types;
    View view;
    Layers layers;
    Color ambient;
    std::map<std::int32_t, Effect> effects;
    std::vector<EffectPass> post;
    std::vector<CameraTexture> camera_textures;
    Keyed<TextureId> textures;
    Keyed<MaterialId> materials;
    /// Kept for the io module: what the scene's file loaded, and what those of its later prefabs did.
    std::shared_ptr<void> source;
    std::vector<std::shared_ptr<void>> prefab_sources;

    Tree tree;
    std::vector<std::unique_ptr<Pool>> pools;
    int queries = 0; ///< How many are running.
    Pool& transforms = pool(detail::kind_of<Transform>);
    Pool& sprites = pool(detail::kind_of<Sprite>);
    Pool& animations = pool(detail::kind_of<Animation>);
    Pool& tweens = pool(detail::kind_of<Tweens>);
    Pool& trails = pool(detail::kind_of<Trail>);
    Pool& particles = pool(detail::kind_of<Particles>);
    Pool& cameras = pool(detail::kind_of<SceneCamera>);
    Pool& followings = pool(detail::kind_of<Following>);
    Pool& groups = pool(detail::kind_of<Group>);
    Pool& masks = pool(detail::kind_of<Mask>);
    Pool& hit_areas = pool(detail::kind_of<HitArea>);
    Pool& still_marks = pool(detail::kind_of<Still>);
    std::vector<Drawable> drawables = built_in_drawables(*this);

    /// Lists, since a system may add another while it runs.
    std::array<std::list<Scene::System>, 3> systems;
    Clock clock;
    std::optional<Output> output; ///< The last that was drawn to, or was said to be.
    bool new_tweens = false;      ///< Some have not been applied yet.
    std::unordered_map<std::string, Property> properties;
    Motion motion;
    DrawList draw_list;
    Stills stills{*this};
    mutable std::vector<Vertex> mesh_vertices; ///< Scratch, kept for its capacity.
};

} // namespace diorama::internal::scene

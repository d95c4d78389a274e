#include "content/boundary.hpp"
#include "scene/cameras.hpp"
#include "scene/particles.hpp"
#include "scene/playback.hpp"
#include "scene/shapes.hpp"
#include "scene/world.hpp"

#include <diorama/draw/frame.hpp>
#include <diorama/scene/draw_through.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama {

using namespace internal;

using scene::Index;
using scene::World;

namespace {

constexpr double tick_rate = 60;

/// Keeps a system from stepping or drawing the scene that is running it.
class Busy {
public:
    explicit Busy(scene::Clock& clock) : clock_(clock) {
        if (std::exchange(clock_.stepping, true)) {
            throw Error("a system cannot step or draw its own scene");
        }
    }
    ~Busy() { clock_.stepping = false; }
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;

private:
    scene::Clock& clock_;
};

void run(Scene& scene, Phase phase, double dt) {
    const auto& systems = World::of(scene).systems[static_cast<std::size_t>(phase)];
    auto system = systems.begin();
    for (std::size_t left = systems.size(); left > 0; --left) {
        (*system++)(scene, dt);
    }
}

/// Shows what was added since the last step as it is at its start.
void pose(World& world, bool for_good) {
    if (world.new_tweens) {
        scene::play_tweens(world, 0);
    }
    if (!for_good || world.clock.time == 0) {
        scene::show_animations(world);
    }
    scene::start_cameras(world, for_good);
    if (for_good) {
        scene::start_trails(world);
    }
    scene::start_particles(world);
}

/// Takes what follows from the time alone on by `elapsed`, and shakes by `real_elapsed`.
void play(World& world, double elapsed, double real_elapsed) {
    scene::play_tweens(world, elapsed);
    scene::play_animations(world, elapsed);
    world.each<SceneCamera>(world.cameras,
                            [&](Index /*index*/, SceneCamera& camera) { camera.shake_time += real_elapsed; });
}

/// One step, to the moment `time`. Returns whether a camera is still catching up.
bool step_to(Scene& scene, double time, double dt, double real_dt, double real_elapsed) {
    World& world = World::of(scene);
    const double elapsed = time - world.clock.time;
    world.clock.time = time;
    run(scene, Phase::update, dt);
    play(world, elapsed, real_elapsed);
    run(scene, Phase::late_update, dt);
    world.clock.events_read = scene::has_step_systems(world);
    const bool unsettled = scene::follow_targets(world, dt, real_dt);
    scene::follow_with_trails(world);
    scene::step_particles(world, dt);
    return unsettled;
}

/// Goes on to a moment between two ticks, in a way that can be taken back.
void step_past_tick(World& world, double time, double since_tick) {
    scene::Clock& clock = world.clock;
    const double elapsed = time - clock.time;
    clock.time = time;
    play(world, elapsed, elapsed);
    world.each<SceneCamera>(world.cameras, [&](Index index, const SceneCamera& /*camera*/) {
        clock.cameras_on_tick.push_back({world.tree.entity(index), world.local(index).position,
                                         *world.followings.in_use<scene::Following>(index)});
    });
    scene::follow_targets(world, since_tick, since_tick);
    scene::step_particles_for_now(world, since_tick);
    clock.between_ticks = true;
}

void take_cameras_back_to_tick(World& world) {
    for (const scene::CameraOnTick& camera : world.clock.cameras_on_tick) {
        if (!world.tree.contains(camera.entity)) {
            continue;
        }
        if (auto* transform = world.transforms.in_use<Transform>(camera.entity.index)) {
            transform->position = camera.position;
        }
        auto& following = *world.followings.in_use<scene::Following>(camera.entity.index);
        following = following.started ? camera.following : following;
    }
    world.clock.cameras_on_tick.clear();
}

/// The number of the last tick at or before a moment.
double tick_at(double time) {
    return std::floor((time + content::slack(time)) * tick_rate);
}

[[noreturn]] void refuse_history(double time) {
    throw Error(fmt::format(
        "reaching {} s means stepping a camera, a trail, particles or a system past the limit of {} hours",
        time, limits::stepped_seconds / 3600));
}

/// Steps tick by tick while anything depends on its past, then leaps to the last tick up to `time`.
void step_ticks(Scene& scene, double time) {
    const World& world = World::of(scene);
    const double first = tick_at(world.clock.time);
    const double last = tick_at(time);
    // Only step() can leave systems between two ticks; their first step then is the shorter.
    const double early = world.clock.between_ticks ? 0 : world.clock.time - first / tick_rate;
    double dt = 1 / tick_rate - (early > content::slack(world.clock.time) ? early : 0);
    bool unsettled = true;
    for (std::int64_t count = 1; first + static_cast<double>(count) <= last; ++count) {
        if (count > limits::stepped_seconds * static_cast<std::int64_t>(tick_rate)) {
            refuse_history(time);
        }
        const bool history = scene::history_left(world) > 0;
        const bool leap = !history && !unsettled;
        const double moment = std::min((leap ? last : first + static_cast<double>(count)) / tick_rate, time);
        unsettled = step_to(scene, moment, dt, dt, moment - world.clock.time) || history;
        dt = 1 / tick_rate;
        if (leap) {
            return;
        }
    }
}

/// Runs the last systems, and gives the frame the settings that hold however the scene is looked at.
void prepare_to_draw(Scene& scene, Frame& frame, const Output& game) {
    World& world = World::of(scene);
    run(scene, Phase::pre_render, world.clock.time - std::exchange(world.clock.drawn, world.clock.time));
    frame.layers() = world.layers;
    frame.set_ambient(world.ambient);
    frame.set_time(world.clock.time);
    world.output = game;
    pose(world, false);
}

void submit_post(const World& world, Frame& frame) {
    for (const EffectPass& pass : world.post) {
        frame.add_post(pass);
    }
}

} // namespace

void Scene::add_system(Phase phase, System system) {
    if (!system) {
        throw Error("the system is empty");
    }
    world_->systems.at(static_cast<std::size_t>(phase)).push_back(std::move(system));
}

void Scene::step(double dt, double real_dt) {
    if (!(dt >= 0 && real_dt >= 0 && std::isfinite(dt + real_dt))) {
        throw Error(
            fmt::format("a step must be finite and not negative, and is {} s ({} s real)", dt, real_dt));
    }
    scene::Clock& clock = world_->clock;
    const Busy busy(clock);
    clock.events_read = clock.events_read || !scene::has_step_systems(*world_);
    pose(*world_, true);
    world_->motion.begin_step(world_->transforms);
    // Kahan's sum: a million small steps come to the time that one long one does.
    const double owed = dt > 0 ? std::max(dt + clock.rounding, 0.0) : 0;
    const double time = clock.time + owed;
    clock.rounding = dt > 0 ? owed - (time - clock.time) : clock.rounding;
    clock.last_real_dt = real_dt;
    clock.between_ticks = false;
    clock.cameras_on_tick.clear();
    step_to(*this, time, dt, real_dt, real_dt);
    world_->stills.check_lent();
    world_->motion.end_step(world_->transforms, true);
}

void Scene::advance_to(double time, const Output& output) {
    scene::Clock& clock = world_->clock;
    if (!(time + content::slack(time) >= clock.time && std::isfinite(time))) {
        throw Error(
            fmt::format("the time must be finite and not before {} s, and is {} s", clock.time, time));
    }
    time = std::max(time, clock.time);
    const Busy busy(clock);
    if (std::min(time - clock.time, scene::history_left(*world_)) > limits::stepped_seconds) {
        refuse_history(time);
    }
    world_->output = output;
    clock.events_read = clock.events_read || !scene::has_step_systems(*world_);
    take_cameras_back_to_tick(*world_);
    scene::take_particles_back(*world_);
    pose(*world_, true);
    const double behind = clock.between_ticks ? tick_at(clock.time) / tick_rate : clock.time;
    step_ticks(*this, time);
    clock.between_ticks = false;
    const double since_tick = time - std::min(std::max(behind, tick_at(time) / tick_rate), clock.time);
    if (since_tick > 0) {
        step_past_tick(*world_, time, since_tick);
    }
    clock.rounding = 0;
    clock.last_dt = clock.last_real_dt = 0;
    world_->stills.check_lent();
    world_->motion.end_step(world_->transforms, false);
}

double Scene::time() const {
    return world_->clock.time;
}

void Scene::draw(Frame& frame, double blend) {
    if (!(blend >= 0 && blend <= 1)) {
        throw Error(fmt::format("the blend between steps must be from 0 to 1, and is {}", blend));
    }
    World& world = *world_;
    const Busy busy(world.clock);
    prepare_to_draw(*this, frame, frame.output());
    frame.set_view(world.view);
    world.draw_list.submit_cameras(world, frame, 1 - blend);
    world.draw_list.submit(world, frame, 1 - blend);
    submit_post(world, frame);
}

void draw_through(Scene& scene, Frame& frame, const DrawThroughOptions& options) {
    World& world = World::of(scene);
    [[maybe_unused]] const Viewport throws_for_a_bad_output(options.game, {});
    const Busy busy(world.clock);
    prepare_to_draw(scene, frame, options.game);
    world.draw_list.submit(world, frame, 0);
    if (options.post) {
        submit_post(world, frame);
    }
}

Camera camera_of(const Scene& scene, Entity entity) {
    if (!scene.enabled<SceneCamera>(entity)) {
        throw World::of(scene).blame(entity.index, Error("its camera is disabled"));
    }
    return scene::shown_camera(World::of(scene), entity.index, 0);
}

} // namespace diorama

#include "scene/playback.hpp"

#include "content/playhead.hpp"
#include "scene/cameras.hpp"
#include "scene/particles.hpp"
#include "scene/sprite_fit.hpp"
#include "scene/world.hpp"

#include <diorama/draw/resources.hpp>

#include <algorithm>

namespace diorama::internal::scene {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

/// Negative once it has ended.
double time_left(const Tween& tween) {
    if (tween.keys.empty()) {
        return -1;
    }
    return tween.loop == Loop::once ? tween.keys.back().time - tween.time : endless;
}

const Property& property_of(World& world, const Tween& tween) {
    auto found = world.properties.find(tween.property);
    if (found == world.properties.end()) {
        found = world.properties.emplace(tween.property, find_property(world.types, tween.property)).first;
    }
    return found->second;
}

void set_field(World& world, Index index, const Tween& tween) {
    const Property& property = property_of(world, tween);
    if (void* component = world.pool(*property.type->kind).find(index)) {
        drive(*property.field, component, tween.value());
    }
}

/// How long the tweens of an entity and its ancestors go on.
double moving_time(const World& world, Index index) {
    double longest = 0;
    for (; index != 0; index = world.tree[index].parent) {
        if (const auto* tweens = world.tweens.in_use<Tweens>(index)) {
            for (const Tween& tween : tweens->list) {
                const bool moves =
                    tween.property.starts_with("transform.") || tween.property.starts_with("camera.");
                longest = std::max(longest, moves ? time_left(tween) : 0);
            }
        }
    }
    return longest;
}

/// Whether the field is a rate, whose every past value counts.
bool accumulates(std::string_view property) {
    return property == "animation.speed" || property.starts_with("particles.") ||
           property == "camera.follow_sharpness" || property == "camera.dead_zone" ||
           property == "camera.look_ahead";
}

/// Shows each animation's frame after `visit` has moved it.
template <class Visit>
void each_playhead(World& world, Visit visit) {
    Sprite none;
    Pool* const fits = world.find_pool(detail::kind_of<content::OwnFit>);
    world.each<Animation>(world.animations, [&](Index index, Animation& animation) {
        auto* sprite = static_cast<Sprite*>(world.sprites.find(index));
        content::Playhead playhead(animation, sprite != nullptr ? *sprite : none, world.resources);
        visit(animation, playhead);
        const auto* own = fits != nullptr ? static_cast<const content::OwnFit*>(fits->find(index)) : nullptr;
        playhead.show(sprite != nullptr && points_up(world, *sprite),
                      own != nullptr ? *own : content::OwnFit());
    });
}

} // namespace

void play_tweens(World& world, double dt) {
    world.each<Tweens>(world.tweens, [&](Index index, Tweens& tweens) {
        std::vector<const Tween*> ended;
        for (Tween& tween : tweens.list) {
            const bool running = time_left(tween) >= 0;
            tween.time += dt;
            if (running && time_left(tween) < 0) {
                ended.push_back(&tween);
            }
        }
        // Of two on one field, the one that lasts longer has the last word, however long the step is.
        std::ranges::sort(ended, {}, [](const Tween* tween) { return std::pair(time_left(*tween), tween); });
        for (const Tween* tween : ended) {
            set_field(world, index, *tween);
        }
        for (const Tween& tween : tweens.list) {
            if (time_left(tween) >= 0) {
                set_field(world, index, tween);
            }
        }
    });
    world.new_tweens = false;
}

void play_animations(World& world, double dt) {
    const bool fresh = std::exchange(world.clock.events_read, false);
    each_playhead(world, [&](Animation& animation, content::Playhead& playhead) {
        if (fresh) {
            content::Playhead::forget_events(animation);
        }
        playhead.advance(dt);
    });
}

void show_animations(World& world) {
    each_playhead(world, [](Animation& /*animation*/, content::Playhead& /*playhead*/) {});
}

bool has_step_systems(const World& world) {
    return !world.systems[static_cast<std::size_t>(Phase::update)].empty() ||
           !world.systems[static_cast<std::size_t>(Phase::late_update)].empty();
}

double history_left(const World& world) {
    if (has_step_systems(world)) {
        return endless;
    }
    double longest = particles_time_left(world);
    // Any tween may move a trail, if only by way of a camera that it hangs from.
    bool trailing = false;
    world.each<Trail>(world.trails, [&](Index /*index*/, const Trail& trail) {
        trailing = true;
        longest = std::max(longest, trail.time_left());
    });
    world.each<SceneCamera>(world.cameras, [&](Index index, const SceneCamera& camera) {
        if (lags(world, camera)) {
            longest = std::max({longest, moving_time(world, index), moving_time(world, camera.target.index)});
        }
    });
    world.each<Tweens>(world.tweens, [&](Index /*index*/, const Tweens& tweens) {
        for (const Tween& tween : tweens.list) {
            longest = std::max(longest, trailing || accumulates(tween.property) ? time_left(tween) : 0);
        }
    });
    return longest;
}

} // namespace diorama::internal::scene

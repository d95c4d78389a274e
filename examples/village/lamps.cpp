#include "lamps.hpp"

namespace village {
namespace {

Progress count_lamps(Scene& scene) {
    Progress progress;
    scene.each<const Lamp>([&](Entity, const Lamp& lamp) {
        if (lamp.last) {
            progress.won = lamp.lit;
        } else {
            ++progress.lamps;
            progress.lit += lamp.lit ? 1 : 0;
        }
    });
    return progress;
}

} // namespace

Progress light_lamps(Scene& scene, Vec2 lantern) {
    const Progress before = count_lamps(scene);
    scene.each<Lamp>([&](Entity entity, Lamp& lamp) {
        const bool ready = !lamp.lit && (!lamp.last || before.lit == before.lamps);
        scene.set_enabled(lamp.marker, ready);
        if (ready && length(place_of(scene, entity) - lantern) <= lamp.reach) {
            lamp.lit = true;
            scene.set_enabled(lamp.flame, true);
        }
    });
    return count_lamps(scene);
}

} // namespace village

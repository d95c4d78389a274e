#include "renderers/diorama.hpp"
#include "workloads/dice.hpp"
#include "workloads/discs.hpp"
#include "workloads/workloads.hpp"

#include <cmath>

namespace diorama::bench {

/// A million sprites, all in view and all somewhere new in each frame, off whole pixels.
void moving(Match& match) {
    Discs discs(match);
    const std::vector<Blit> starts = discs.scatter(match.count(1'000'000));
    std::vector<Instance> instances = discs.instances(starts);
    const Vec2 room = match.screen().vec();
    const auto advance = [&](int number) {
        Dice dice;
        const auto glide = [&](double start, double side) {
            const double place = start + dice.between(-3, 3) * (number + 1);
            return place - std::floor(place / side) * side;
        };
        for (std::size_t i = 0; i < starts.size(); ++i) {
            instances[i].position = {glide(starts[i].x, room.x), glide(starts[i].y, room.y)};
        }
    };

    Frame shared(discs.resources, discs.frame.output(), discs.frame.view());
    shared.set_threads(0);
    const Build build = [&](Frame& frame) { frame.draw(discs.kinds, instances); };
    enter_null(match, discs.frame, build);
    enter_cpu(match, discs.frame, build);
    enter_gpu(match, shared, build);
    enter_gpu(match, discs.frame, build, "one_recorder");
    match.play(advance);
}

} // namespace diorama::bench

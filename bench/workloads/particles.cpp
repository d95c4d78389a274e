#include "renderers/diorama.hpp"
#include "workloads/discs.hpp"
#include "workloads/workloads.hpp"

#include <diorama/content/particles.hpp>

namespace diorama::bench {
namespace {

constexpr double tick = 1.0 / 60;

/// Always full, with a hundredth of it dying and being born at each step.
Particles fountain(const Sprite& disc, int count, Size screen) {
    return {.texture = disc.texture,
            .frame = disc.frame,
            .rate = count * 0.7,
            .max = count,
            .prewarm = 3,
            .emitter = EmitterType::box,
            .emitter_size = screen.vec() * 0.7,
            .lifetime = {1, 2},
            .speed = {20, 90},
            .spin = {-180, 180},
            .gravity = {0, 40},
            .drag = 0.5,
            .size = Vec2(8, 8),
            .size_over_life = {{0, 0.5}, {0.2, 1}, {1, 0.25}},
            .color_over_life = {{0, colors::white}, {0.5, Color(1, 0.6, 0.2)}, {1, Color(1, 0, 0, 0)}}};
}

} // namespace

/// 200,000 live particles stepped, against SDL2 only queueing as many. The variant "drawn" also works out
/// their sizes, turns and colours, submits them and plans them.
void particles(Match& match) {
    Discs discs(match);
    const int count = match.count(200'000);
    const Affine centre = Transform{match.screen().vec() / 2};
    Particles stepped = fountain(discs.kinds.front(), count, match.screen());
    stepped.step(0, centre);
    Particles drawn = stepped;

    enter_null(match, discs.frame, [&](Frame& /*frame*/) { stepped.step(tick, centre); });
    const Build step_and_draw = [&](Frame& frame) {
        drawn.step(tick, centre);
        drawn.draw(frame, centre);
    };
    enter_null(match, discs.frame, step_and_draw, "drawn");
    const std::vector<Blit> blits = discs.scatter(count);
    discs.peers.blits = [&] { return std::span<const Blit>(blits); };
    enter_sdl2_queue(match, discs.peers);
    match.play();
    match.remark(std::to_string(stepped.live.size()) + " alive");
}

} // namespace diorama::bench

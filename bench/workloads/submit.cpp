#include "renderers/diorama.hpp"
#include "workloads/discs.hpp"
#include "workloads/workloads.hpp"

namespace diorama::bench {

/// In bulk, and as the variant "calls" with one call for each sprite, as SDL2 has it. "kept" makes
/// those calls with Sprites that it has already, since filling in a new one takes as long as drawing it.
void submit(Match& match) {
    Discs discs(match);
    const std::vector<Blit> blits = discs.scatter(match.count(200'000));
    const std::vector<Instance> instances = discs.instances(blits);

    enter_null(match, discs.frame, [&](Frame& frame) { frame.draw(discs.kinds, instances); });
    const Build one_by_one = [&](Frame& frame) {
        const Vec2 half = discs.size.vec() / 2;
        for (const Blit& blit : blits) {
            const Sprite& kind = discs.kinds[blit.cell];
            frame.draw({.texture = kind.texture,
                        .frame = kind.frame,
                        .position = {blit.x + half.x, blit.y + half.y}});
        }
    };
    enter_null(match, discs.frame, one_by_one, "calls");
    const Build moving_the_kinds = [&, kinds = discs.kinds](Frame& frame) mutable {
        const Vec2 half = discs.size.vec() / 2;
        for (const Blit& blit : blits) {
            Sprite& sprite = kinds[blit.cell];
            sprite.position = {blit.x + half.x, blit.y + half.y};
            frame.draw(sprite);
        }
    };
    enter_null(match, discs.frame, moving_the_kinds, "kept");
    discs.peers.blits = [&] { return std::span<const Blit>(blits); };
    enter_sdl2_queue(match, discs.peers);
    match.play();
}

} // namespace diorama::bench

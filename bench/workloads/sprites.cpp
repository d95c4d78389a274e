#include "renderers/everyone.hpp"
#include "workloads/dice.hpp"
#include "workloads/discs.hpp"
#include "workloads/workloads.hpp"

#include <algorithm>
#include <numeric>

namespace diorama::bench {
namespace {

/// The sprites stand still, but are submitted and drawn anew each frame.
void play(Match& match, Discs& discs, std::span<const Blit> blits) {
    const std::vector<Instance> instances = discs.instances(blits);
    discs.peers.blits = [&] { return blits; };
    enter_everyone(
        match, discs.frame, [&](Frame& frame) { frame.draw(discs.kinds, instances); }, discs.peers);
    match.play();
}

/// A stable counting sort, which whole pixels allow and nothing beats.
void sort_by_row(std::span<const Blit> blits, std::span<std::uint32_t> starts, std::vector<Blit>& sorted) {
    std::ranges::fill(starts, 0);
    for (const Blit& blit : blits) {
        ++starts[static_cast<std::size_t>(blit.y) + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    sorted.resize(blits.size());
    for (const Blit& blit : blits) {
        sorted[starts[static_cast<std::size_t>(blit.y)]++] = blit;
    }
}

} // namespace

void aligned(Match& match) {
    Discs discs(match);
    play(match, discs, discs.scatter(match.count(20'000)));
}

void translucent(Match& match) {
    Discs discs(match);
    discs.peers.tints = {colors::white.with_alpha(0.5)};
    play(match, discs, discs.scatter(match.count(20'000)));
}

void rotated(Match& match) {
    Discs discs(match);
    discs.peers.smooth = true;
    discs.peers.tints = {{1, 0.9, 0.8}, {1, 0.6, 0.6}, {0.6, 1, 0.6}, {0.6, 0.6, 1},
                         {1, 1, 0.6},   {1, 0.6, 1},   {0.6, 1, 1},   {0.8, 0.8, 0.8}};
    std::vector<Blit> blits = discs.scatter(match.count(10'000));
    Dice dice;
    for (Blit& blit : blits) {
        blit.tint = static_cast<std::uint16_t>(dice.below(8));
        blit.degrees = static_cast<float>(dice.between(0, 360));
        blit.scale = static_cast<float>(dice.between(0.5, 2));
        blit.x += static_cast<float>(dice.between(-0.5, 0.5));
        blit.y += static_cast<float>(dice.between(-0.5, 0.5));
    }
    play(match, discs, blits);
}

/// Diorama is given 16 textures. The peers keep the atlas, as anyone who knew them would.
void ysort(Match& match) {
    const Size screen = match.screen();
    Discs discs(match);
    for (Sprite& kind : discs.kinds) {
        kind = {.texture = discs.resources.add_texture(discs.peers.textures[0].crop(*kind.frame))};
    }
    discs.frame.layers()[layer::entities].sort = Sort::y;

    const std::vector<Blit> starts = discs.scatter(match.count(20'000));
    std::vector<Blit> blits = starts;
    std::vector<Instance> instances;
    const auto advance = [&](int number) {
        Dice dice;
        const auto walk = [&](float start, int room) {
            const int place = static_cast<int>(start) + (dice.below(7) - 3) * number;
            return static_cast<float>((place % room + room) % room);
        };
        instances.resize(blits.size());
        for (std::size_t i = 0; i < blits.size(); ++i) {
            blits[i].x = walk(starts[i].x, screen.width - discs.size.width + 1);
            blits[i].y = walk(starts[i].y, screen.height - discs.size.height + 1);
            instances[i] = discs.instance(blits[i]);
        }
    };

    std::vector<Blit> sorted;
    std::vector<std::uint32_t> row_starts(screen.height + 1);
    discs.peers.blits = [&] {
        sort_by_row(blits, row_starts, sorted);
        return std::span<const Blit>(sorted);
    };
    enter_everyone(
        match, discs.frame, [&](Frame& frame) { frame.draw(discs.kinds, instances); }, discs.peers);
    match.play(advance);
}

} // namespace diorama::bench

#include "renderers/diorama.hpp"
#include "workloads/discs.hpp"
#include "workloads/workloads.hpp"

#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/scene/scene.hpp>
#include <diorama/scene/still.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama::bench {
namespace {

constexpr Size world{19200, 10800};

/// Culls for the peers: a uniform grid over the blits' corners, each square holding its blits side by side.
class BlitGrid {
public:
    BlitGrid(std::span<const Blit> blits, int blit_side, Size screen)
        : blit_side_(blit_side), screen_(screen) {
        for (std::uint32_t i = 0; i < blits.size(); ++i) {
            const Blit& blit = blits[i];
            square(static_cast<int>(blit.x) / side, static_cast<int>(blit.y) / side).push_back({i, blit});
        }
    }

    /// Those on a screen whose top-left corner is at (left, top), in their first order and in its pixels.
    std::span<const Blit> seen_from(int left, int top) {
        const Size screen = screen_;
        const Rect reach(left - blit_side_ + 1, top - blit_side_ + 1, screen.width + blit_side_ - 1,
                         screen.height + blit_side_ - 1);
        found_.clear();
        for (int y = std::max(top - blit_side_, 0) / side; y <= (top + screen.height) / side; ++y) {
            for (int x = std::max(left - blit_side_, 0) / side; x <= (left + screen.width) / side; ++x) {
                for (const Numbered& item : square(x, y)) {
                    if (reach.contains({item.blit.x, item.blit.y})) {
                        found_.push_back(item);
                    }
                }
            }
        }
        std::sort(found_.begin(), found_.end(),
                  [](const Numbered& a, const Numbered& b) { return a.sequence < b.sequence; });
        seen_.clear();
        for (const Numbered& item : found_) {
            Blit& blit = seen_.emplace_back(item.blit);
            blit.x -= static_cast<float>(left);
            blit.y -= static_cast<float>(top);
        }
        return seen_;
    }

private:
    static constexpr int side = 256;
    static constexpr Size squares{world.width / side + 1, world.height / side + 1};

    struct Numbered {
        std::uint32_t sequence;
        Blit blit;
    };

    std::vector<Numbered>& square(int x, int y) { return squares_[y * squares.width + x]; }

    int blit_side_;
    Size screen_;
    std::vector<std::vector<Numbered>> squares_{static_cast<std::size_t>(squares.area())};
    std::vector<Numbered> found_;
    std::vector<Blit> seen_;
};

Scene still_scene(const Discs& discs, std::span<const Blit> blits) {
    Scene scene(discs.resources);
    scene.view() = discs.frame.view();
    const Entity root = scene.create();
    scene.add<Still>(root);
    for (const Blit& blit : blits) {
        const Entity entity = scene.create({}, root);
        scene.transform(entity).position = discs.instance(blit).position;
        scene.add(entity, discs.kinds[blit.cell]);
    }
    return scene;
}

} // namespace

/// The variant "visible" is handed only the sprites in view, found off the clock. In "scene" each is
/// an entity.
void million(Match& match) {
    const Size screen = match.screen();
    const int count = match.count(1'000'000);
    Discs discs(match);
    const std::vector<Blit> blits = discs.scatter(count, world);
    const SpriteChunk chunk(discs.resources, discs.kinds, discs.instances(blits));
    BlitGrid grid(blits, std::max(discs.size.width, discs.size.height), screen);
    // A grid of its own, so that finding the visible ones does not warm the cache for the peers.
    BlitGrid scout = grid;

    int left = 0;
    int top = 0;
    std::vector<Instance> visible;
    const auto advance = [&](int number) {
        left = (4000 + number * 37) % (world.width - screen.width);
        top = (3000 + number * 19) % (world.height - screen.height);
        visible = discs.instances(scout.seen_from(left, top));
    };

    enter_cpu(match, discs.frame, [&](Frame& frame) {
        frame.set_camera({.position = Vec2(left, top) + screen.vec() / 2});
        frame.draw(chunk);
    });
    const Build visible_alone = [&](Frame& frame) {
        frame.set_camera({.position = screen.vec() / 2});
        frame.draw(discs.kinds, visible);
    };
    enter_cpu(match, discs.frame, visible_alone, "visible");
    std::optional<Scene> scene; // Made by its warm-up frame, since it is large.
    const Build as_entities = [&](Frame& frame) {
        if (!scene) {
            scene = still_scene(discs, blits);
        }
        scene->step(1.0 / 60);
        scene->draw(frame);
        frame.set_camera({.position = Vec2(left, top) + screen.vec() / 2});
    };
    enter_cpu(match, discs.frame, as_entities, "scene");
    discs.peers.blits = [&] { return grid.seen_from(left, top); };
    enter_software_peers(match, discs.peers);
    match.play(advance);
    if (!match.results().empty() && match.results().front().entry.renderer == "cpu") {
        match.remark(fmt::format("{:.1f} bytes a static sprite", static_cast<double>(chunk.bytes()) / count));
    }
}

} // namespace diorama::bench

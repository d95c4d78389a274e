#include "renderers/diorama.hpp"
#include "workloads/dice.hpp"
#include "workloads/discs.hpp"
#include "workloads/workloads.hpp"

// What covers what. No peer has these, so the vector path meets the scalar reference, whose bytes it must
// give.
namespace diorama::bench {
namespace {

void play(Match& match, Frame& frame, const Build& build) {
    enter_cpu(match, frame, build);
    enter_scalar(match, frame, build);
    match.play();
}

std::vector<Sprite> with_side(std::vector<Sprite> kinds, Masked side) {
    for (Sprite& kind : kinds) {
        kind.order = 1;
        kind.masked = side;
    }
    return kinds;
}

} // namespace

/// 10,000 sprites inside, and 10,000 outside, the union of 32 large round masks.
void masks(Match& match) {
    Discs discs(match);
    const std::vector<Instance> instances = discs.instances(discs.scatter(2 * match.count(10'000)));
    const std::vector<Sprite> inside = with_side(discs.kinds, Masked::inside);
    const std::vector<Sprite> outside = with_side(discs.kinds, Masked::outside);
    std::vector<Blit> holes = discs.scatter(match.count(32));
    for (Blit& hole : holes) {
        hole.scale = 256.0F / static_cast<float>(discs.size.width);
    }
    play(match, discs.frame, [&](Frame& frame) {
        for (const Blit& hole : holes) {
            frame.add_mask(discs.sprite(hole), {.alpha_cutoff = 0.5F, .combine = MaskCombine::unite});
        }
        frame.draw(inside, std::span(instances).first(instances.size() / 2));
        frame.draw(outside, std::span(instances).last(instances.size() / 2));
    });
}

/// 1,000 round masks, each with an order of its own, and the three sprites that each clips. The variant
/// "grouped" keeps them apart with groups instead.
void portholes(Match& match) {
    constexpr int orders_used = 30'000;
    Discs discs(match);
    const std::vector<Blit> holes = discs.scatter(match.count(1'000));
    const auto add = [&](const Blit& hole, int order, Frame& frame) {
        Sprite sprite = discs.sprite(hole);
        sprite.layer += order / orders_used;
        sprite.order = static_cast<std::int16_t>(order % orders_used);
        const MaskEnd until{sprite.layer, static_cast<std::int16_t>(sprite.order + 1)};
        frame.add_mask(sprite, {.alpha_cutoff = 0.5F, .until = until});
        sprite.order = until.order;
        sprite.masked = Masked::inside;
        for (int i = 0; i < 3; ++i) {
            sprite.frame = discs.kinds[i].frame;
            sprite.position = discs.instance(hole).position + Vec2(i * 10 - 10, 6);
            frame.draw(sprite);
        }
    };
    const Build ordered = [&](Frame& frame) {
        for (int i = 0; i < std::ssize(holes); ++i) {
            add(holes[i], 2 * i, frame);
        }
    };
    const Build grouped = [&](Frame& frame) {
        for (const Blit& hole : holes) {
            frame.begin_group({});
            add(hole, 0, frame);
            frame.end_group();
        }
    };
    enter_cpu(match, discs.frame, ordered);
    enter_cpu(match, discs.frame, grouped, "grouped");
    enter_null(match, discs.frame, ordered);
    match.play();
}

/// 5,000 characters of four sprites, each a group, sorted by y.
void groups(Match& match) {
    constexpr std::array offsets{Vec2(0, 0), Vec2(-9, -12), Vec2(9, -12), Vec2(0, -22)};
    Discs discs(match);
    discs.frame.layers()[layer::entities].sort = Sort::y;
    std::vector<Instance> parts;
    for (Instance part : discs.instances(discs.scatter(match.count(5'000)))) {
        const Vec2 feet = part.position.xy();
        for (const Vec2 offset : offsets) {
            part.kind = (part.kind + 5) % Discs::kind_count;
            part.position = feet + offset;
            parts.push_back(part);
        }
    }
    play(match, discs.frame, [&](Frame& frame) {
        for (std::size_t first = 0; first < parts.size(); first += offsets.size()) {
            frame.begin_group({}, parts[first].position);
            frame.draw(discs.kinds, std::span(parts).subspan(first, offsets.size()));
            frame.end_group();
        }
    });
}

/// 10,000 sprites at many heights under a tilted camera: half lie flat and half stand, a quarter translucent.
void depth(Match& match) {
    Discs discs(match);
    discs.frame.layers()[layer::entities].sort = Sort::depth;
    discs.frame.set_camera({.position = match.screen().vec() / 2,
                            .projection = Projection::perspective,
                            .pitch = degrees(40),
                            .yaw = degrees(10)});
    for (int i = 0; i < Discs::kind_count; ++i) {
        discs.kinds[i].facing = i % 2 == 0 ? Facing::plane : Facing::camera;
        discs.kinds[i].material = i < 12 ? Blend::opaque : Blend::alpha;
        discs.kinds[i].color.a = i < 12 ? 1 : 0.5F;
    }
    std::vector<Instance> instances = discs.instances(discs.scatter(match.count(10'000)));
    Dice dice;
    for (Instance& instance : instances) {
        instance.position.z = dice.between(0, 120);
    }
    play(match, discs.frame, [&](Frame& frame) { frame.draw(discs.kinds, instances); });
}

} // namespace diorama::bench

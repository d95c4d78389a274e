#include "renderers/everyone.hpp"
#include "workloads/dice.hpp"
#include "workloads/discs.hpp"
#include "workloads/workloads.hpp"

#include <diorama/draw/caster.hpp>
#include <diorama/draw/light.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::bench {
namespace {

constexpr Color night{0.25, 0.25, 0.35};

Vec2 anywhere(Dice& dice, Size screen) {
    return {dice.between(0, screen.width), dice.between(0, screen.height)};
}

/// Lights that each go round a small circle.
class Lamps {
public:
    Lamps(Dice& dice, Size screen, int count, double radius) {
        for (int i = 0; i < count; ++i) {
            const Color color{dice.between(0.4, 1), dice.between(0.4, 1), dice.between(0.4, 1)};
            lamps_.push_back(
                {{.color = color, .radius = radius}, anywhere(dice, screen), dice.between(0, 360)});
        }
    }

    void move(int frame) {
        for (Lamp& lamp : lamps_) {
            lamp.place.position = lamp.centre + degrees(lamp.phase + frame * 3).direction() * 40;
        }
    }

    /// The first `count` of them.
    void add(Frame& frame, std::size_t count, double softness = 0) {
        for (Lamp& lamp : std::span(lamps_).first(count)) {
            lamp.light.softness = softness;
            frame.add_light(lamp.light, lamp.place);
        }
    }

private:
    struct Lamp {
        Light light;
        Vec2 centre;
        double phase;
        Affine place;
    };

    std::vector<Lamp> lamps_;
};

Image spark() {
    Image image({8, 8});
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const double alpha = std::max(1 - length(Vec2(x - 3.5, y - 3.5)) / 4.5, 0.0);
            image(x, y) = {255, 255, 255, static_cast<std::uint8_t>(std::lround(alpha * 255))};
        }
    }
    return image;
}

} // namespace

/// pixman has no lights, so its row is the unlit `aligned`.
void lights(Match& match) {
    const Size screen = match.screen();
    Discs discs(match);
    const std::vector<Instance> sprites = discs.instances(discs.scatter(10'000));
    Dice dice;
    const std::array particle{Sprite{.texture = discs.resources.add_texture(spark()),
                                     .layer = layer::effects,
                                     .material = Blend::additive}};
    std::vector<Instance> particles(47'500);
    for (Instance& each : particles) {
        each = {.position = {dice.below(screen.width), dice.below(screen.height)},
                .color = {1, dice.between(0.3, 0.8), 0.2, dice.between(0.1, 0.5)}};
    }
    std::vector<Affine> boxes(100);
    std::ranges::generate(boxes,
                          [&] { return Transform{anywhere(dice, screen), degrees(dice.between(0, 90))}; });
    const Caster box{.size = Vec2(48, 32)};
    Lamps lamps(dice, screen, match.count(32), 200);

    const auto with_softness = [&](double softness) -> Build {
        return [&, softness](Frame& frame) {
            frame.draw(discs.kinds, sprites);
            frame.draw(particle, particles);
            lamps.add(frame, match.count(32), softness);
            for (const Affine& place : boxes) {
                frame.add_caster(box, place);
            }
        };
    };
    discs.frame.set_ambient(night);
    const std::vector<Blit> unlit = discs.scatter(20'000);
    discs.peers.blits = [&] { return std::span<const Blit>(unlit); };
    enter_cpu(match, discs.frame, with_softness(0));
    enter_pixman(match, discs.peers, "aligned");
    enter_vulkan(match, discs.frame, with_softness(0));
    enter_cpu(match, discs.frame, with_softness(8), "soft");
    match.play([&](int frame) { lamps.move(frame); });
}

/// Each step has ten times the lights of radius 20, over one lit sprite that fills the screen.
void small_lights(Match& match) {
    const Size screen = match.screen();
    Resources resources;
    Frame frame(resources, {.size = screen});
    frame.set_ambient(night);
    Dice dice;
    Lamps lamps(dice, screen, match.count(10'000), 20);
    const auto with = [&](int usual) -> Build {
        return [&, count = usual > 0 ? match.count(usual) : 0](Frame& into) {
            into.draw_rect({{}, screen.vec()}, {.color = {0.8, 0.7, 0.6}});
            lamps.add(into, count);
        };
    };
    enter_cpu(match, frame, with(1000));
    enter_vulkan(match, frame, with(1000));
    for (const int count : {0, 100, 10'000}) {
        enter_cpu(match, frame, with(count), std::to_string(count));
    }
    match.play([&](int number) { lamps.move(number); });
}

} // namespace diorama::bench

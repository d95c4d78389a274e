#include "crowds/outlooks.hpp"
#include "draw/frame_data.hpp"
#include "support/errors.hpp"

#include <diorama/render/pick.hpp>

#include <cmath>

namespace diorama::test {

using namespace internal;

namespace {

/// Holds spans of Instances to the scalar picture of the same sprites, drawn so that none can be joined.
class Crowds : public PictureTest {
protected:
    static std::vector<Instance> scatter(int count, std::size_t kinds, bool on_pixels = true) {
        Dice dice(count);
        std::vector<Instance> instances(count);
        for (Instance& instance : instances) {
            const Vec2 at(dice.real(-10, crowd_screen.width + 10), dice.real(-10, crowd_screen.height + 10));
            instance = {.kind = static_cast<std::uint32_t>(dice.whole(0, static_cast<int>(kinds) - 1)),
                        .position = on_pixels ? Vec2(std::floor(at.x), std::floor(at.y)) : at,
                        .color = dice.one_in(4) ? dice.color() : colors::white};
        }
        return instances;
    }

    /// `custom` means nothing without a shader, and gives neighbours different styles.
    static void one_by_one(Frame& frame, std::vector<Sprite> kinds, std::span<const Instance> instances) {
        for (const Instance& instance : instances) {
            Sprite sprite = kinds[instance.kind];
            sprite.color = sprite.color * instance.color;
            sprite.custom.x = static_cast<float>((&instance - instances.data()) % 2);
            frame.draw(sprite, Transform{instance.position, instance.rotation, instance.scale});
        }
    }

    void expect_alike(const std::vector<Sprite>& kinds, const std::vector<Instance>& instances,
                      const Outlook& outlook) {
        SCOPED_TRACE(outlook.name);
        Frame crowd(resources, {.size = crowd_screen});
        Frame apart(resources, {.size = crowd_screen});
        for (Frame* frame : {&crowd, &apart}) {
            frame->draw({.position = {30, 30, 1}, .size = Vec2(9, 9)});
            frame->set_tag(7);
            frame == &crowd ? frame->draw(kinds, instances) : one_by_one(*frame, kinds, instances);
            frame->set_tag(8);
            frame->draw({.position = {60, 30, -1}, .size = Vec2(40, 40)});
            outlook.set(*frame);
        }
        EXPECT_TRUE(same_picture(render(crowd), reference.render(apart), but_for_edges(0, 8)));
        EXPECT_EQ(renderer().stats().sprites, reference.stats().sprites);
        EXPECT_EQ(renderer().stats().culled, reference.stats().culled);
        EXPECT_EQ(pick(crowd, {50, 30}), pick(apart, {50, 30}));
    }

    static std::size_t quads_in(const Frame& frame) {
        return draw::FrameData::of(frame).recorder.quads.size();
    }

    Renderer reference{options_for(Painter::scalar)};
    TextureId sheet = resources.add_texture(speckle({16, 8}, 1), Filter::linear);
    TextureId block = resources.add_texture(speckle({6, 4}, 2), Filter::nearest);
    std::vector<Sprite> upright{{.texture = sheet, .frame = PixelRect{0, 0, 8, 8}},
                                {.texture = sheet, .frame = PixelRect{8, 0, 8, 8}, .flip_x = true},
                                {.texture = block, .position = {1, -2}, .scale = {-2, 1}, .pivot = {0, 1}},
                                {.size = Vec2(2, 4), .color = {1, 0.5, 0, 0.5}}};
};

DIORAMA_ON_EVERY_BACKEND(Crowds);

TEST_P(Crowds, LookAsTheirSpritesDoHoweverTheyAreSeen) {
    for (const bool on_pixels : {true, false}) {
        for (const Outlook& outlook : outlooks()) {
            expect_alike(upright, scatter(400, upright.size(), on_pixels), outlook);
        }
    }
}

TEST_P(Crowds, MayHaveKindsThatAreTurnedOrOnLargeTextures) {
    const Sprite large{.texture = resources.add_texture(speckle({1030, 6}, 3)),
                       .frame = PixelRect{1, 1, 4, 4}};
    Sprite other = large;
    other.texture = resources.add_texture(speckle({6, 1030}, 4));
    const Sprite turned{.texture = sheet, .rotation = degrees(20)};
    for (const std::vector<Sprite>& kinds :
         {std::vector{upright[0], turned}, {upright[0], large}, {large, other}}) {
        expect_alike(kinds, scatter(300, kinds.size()), outlooks().front());
    }
}

TEST_P(Crowds, KeepTheirSequenceAroundOnesThatAreTurnedScaledOrRaised) {
    std::vector<Instance> instances = scatter(5 * 4096 - 9, upright.size());
    for (std::size_t i = 0; i < instances.size(); ++i) {
        instances[i].position.x += i % 50 == 0 ? 0 : 1e7; // Few are seen, so that all those show.
    }
    instances[4100].rotation = degrees(45);
    instances[12300].scale = {3, 2};
    instances[12350].position.z = 2;
    expect_alike(upright, instances, outlooks().front());
}

TEST_P(Crowds, LeaveOutAStrayThatIsFarBeyondTheView) {
    std::vector<Instance> instances = scatter(400, upright.size());
    // In subpixels these are multiples of 2^32 from the screen, or past what any integer holds.
    instances[397].position = {0x1p24 + 40, 30};
    instances[398].position = {40, -0x1p24 + 30};
    instances[399].position = {1e300, -1e300};
    expect_alike(upright, instances, outlooks().front());
}

TEST_P(Crowds, AreTheSameFromAnyNumberOfThreads) {
    const std::vector<Sprite> dots{{.size = Vec2(1, 1), .pivot = {0, 0}}};
    std::vector<Instance> instances(70'000);
    Image expected(crowd_screen);
    for (std::size_t i = 0; i < instances.size(); ++i) {
        // Each pixel is last written by a different part of the span.
        const auto pixel = static_cast<int>(i * expected.pixels().size() / instances.size());
        const auto level = static_cast<std::uint8_t>(i);
        instances[i] = {.position = {pixel % crowd_screen.width, pixel / crowd_screen.width},
                        .color = {level / 255.0, 0, 1}};
        expected.pixels()[pixel] = {level, 0, 255, 255};
    }
    Frame frame(resources, {.size = crowd_screen});
    frame.set_threads(3);
    frame.draw(dots, instances);
    EXPECT_EQ(quads_in(frame), 1);
    EXPECT_TRUE(same_picture(render(frame), expected));
    if (on_gpu()) {
        EXPECT_NEAR(static_cast<double>(renderer().stats().streamed_bytes) / 70'000, 24, 0.1);
    }
    EXPECT_TRUE(fails_with([&] { frame.set_threads(-1); }, {"threads", "-1"}));
}

TEST_P(Crowds, AreRefusedWholeForOneWrongInstanceWhichIsNamed) {
    const std::vector<std::pair<Instance, const char*>> faults{{{.kind = 4}, "kind is 4"},
                                                               {{.position = {NAN, 0}}, "position"},
                                                               {{.position = {0, -INFINITY}}, "position"},
                                                               {{.color = {1, 1, NAN}}, "color"}};
    Frame frame(resources, {.size = crowd_screen});
    for (const auto& [wrong, cause] : faults) {
        std::vector<Instance> instances = scatter(9000, upright.size());
        instances[8500] = wrong;
        EXPECT_TRUE(fails_with([&] { frame.draw(upright, instances); }, {"instance 8500", cause}));
        EXPECT_EQ(quads_in(frame), 0);
    }
}

TEST_P(Crowds, OfSingleSpritesAreJoinedOnlyWhileOrderAndHeightAgree) {
    for (const auto& [order, z] : {std::pair<std::int16_t, double>{-1, 0}, {0, -1}}) {
        Frame frame(resources, {.size = {200, 1}});
        for (int x = 0; x < 200; ++x) {
            frame.draw({.position = {x, 0}, .size = Vec2(1, 1), .pivot = {0, 0}});
        }
        frame.draw({.position = {0, 0, z}, .size = Vec2(400, 2), .color = colors::black, .order = order});
        EXPECT_TRUE(same_picture(render(frame), Image({200, 1}, {255, 255, 255, 255})));
    }
}

} // namespace
} // namespace diorama::test

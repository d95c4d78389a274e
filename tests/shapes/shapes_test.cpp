#include "fixture.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"

#include <diorama/draw/light.hpp>
#include <diorama/draw/ribbon.hpp>
#include <diorama/render/pick.hpp>

namespace diorama::test {
namespace {

using Tags = std::vector<std::uint64_t>;

class Shapes : public ShapeTest {
protected:
    /// Shapes and ribbons of every kind, strewn over 200 by 150 units.
    static void strew(Frame& frame, const std::vector<Measured>& kinds, Vec2 corner = {}) {
        Dice dice(5);
        for (const Measured& kind : kinds) {
            // On a grid of eighths, which a far-off corner does not disturb.
            const Vec2 place = Vec2(dice.whole(0, 1600), dice.whole(0, 1200)) / 8;
            frame.draw_shape(kind.shape,
                             Transform{corner + place, degrees(dice.real(0, 360)), dice.point(0.5, 4)});
        }
        std::array<RibbonPoint, 6> points;
        for (RibbonPoint& point : points) {
            point = {dice.point(0, 150), dice.real(0, 20), dice.color()};
        }
        frame.draw_ribbon({points}, Transform{corner});
    }
};
DIORAMA_ON_EVERY_BACKEND(Shapes);

TEST_P(Shapes, AHugeZoomKeepsAnEdgeSmoothAndCostsOnlyWhatIsSeen) {
    // So close up, the circle's edge is its tangent.
    const Vec2 normal(0.6, 0.8);
    Frame frame(resources, {.size = {48, 48}});
    frame.set_camera({.position = normal * 50, .zoom = 1e9});
    frame.draw_shape({.type = ShapeType::circle});
    EXPECT_TRUE(same_picture(render(frame),
                             sampled({48, 48}, [&](Vec2 p) { return dot(p - Vec2(24, 24), normal) < 0; }),
                             within(sampling_error)));
    EXPECT_EQ(painted_area(picture({.type = ShapeType::circle, .size = {1e30, 1e30}}, {})), 64 * 64);
    EXPECT_EQ(painted_area(picture({.size = {1e300, 1e300}}, Transform{{}, {}, {0, 1}})), 0);
}

TEST_P(Shapes, AreAntialiasedInEachViewportAndOnThePixelArtGrid) {
    const Shape disc{.type = ShapeType::circle, .size = {9, 9}};
    Frame frame(resources, {.size = {96, 48}});
    frame.set_cameras(std::array{Camera{.zoom = 0.5, .viewport = {0, 0, 0.5, 1}},
                                 Camera{.zoom = 4, .viewport = {0.5, 0, 0.5, 1}}});
    frame.draw_shape(disc);
    const Image both = render(frame);
    EXPECT_TRUE(same_picture(both.crop({0, 0, 48, 48}),
                             picture(disc, Transform{{24, 24}, {}, {0.5, 0.5}}, {48, 48})));
    EXPECT_TRUE(
        same_picture(both.crop({48, 0, 48, 48}), picture(disc, Transform{{24, 24}, {}, {4, 4}}, {48, 48})));

    Frame coarse(resources, {.size = {48, 48}}, {.size = {16, 16}, .pixel_art = true});
    coarse.draw_shape(disc, at(8, 8));
    const Image large = render(coarse);
    const Image small = picture(disc, at(8, 8), {16, 16});
    for (int i = 0; i < 48 * 48; ++i) {
        ASSERT_TRUE(same_pixel(large(i % 48, i / 48), small(i % 48 / 3, i / 48 / 3), within()));
    }
}

TEST_P(Shapes, FollowPerspectiveEvenFromBehindTheCamera) {
    for (const Sort sort : {Sort::z, Sort::depth}) {
        for (const double radius : {14.0, 400.0}) {
            Frame frame(resources, {.size = {48, 40}});
            frame.layers()[layer::entities].sort = sort;
            frame.set_camera({.projection = Projection::perspective, .pitch = degrees(50)});
            const Vec2 centre(0, radius - 14);
            frame.draw_shape({.type = ShapeType::circle, .size = {2 * radius, 2 * radius}},
                             Transform{centre});
            const Viewport viewport = frame.viewport();
            const auto inside = [&](Vec2 pixel) {
                const std::optional<Vec2> ground = viewport.screen_to_world(pixel);
                return ground && length(*ground - centre) < radius;
            };
            EXPECT_TRUE(same_picture(render(frame), sampled({48, 40}, inside), within(sampling_error)));
        }
    }
}

TEST_P(Shapes, TakePartInADepthLayer) {
    Frame frame(resources, {.size = {32, 32}});
    frame.layers()[layer::entities].sort = Sort::depth;
    frame.set_camera({.projection = Projection::perspective});
    frame.draw({.position = {8, 0, 1}, .size = Vec2(16, 64), .color = {1, 0, 0}, .material = Blend::opaque});
    frame.draw_shape({.type = ShapeType::circle, .size = {24, 24}});
    const Image drawn = render(frame);
    EXPECT_EQ(drawn(12, 16), (Pixel{255, 255, 255, 255}));
    EXPECT_EQ(drawn(20, 16), (Pixel{255, 0, 0, 255}));
}

TEST_P(Shapes, GiveAShaderTheirCoverageAndAUvOverTheirBox) {
    const Shader ramp = Shader::compile(
        "vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) { return vec4(uv, 0.0, 1.0) * color; }");
    Shape disc{.type = ShapeType::circle, .size = {51, 51}};
    const Image plain = picture(disc, at(32, 32));
    disc.style.material = resources.add_material({.shader = ramp});
    const Image shaded = picture(disc, at(32, 32));
    for (int i = 0; i < 64 * 64; ++i) {
        const auto level = [](int pixel) {
            return static_cast<std::uint8_t>(std::clamp(5 * (pixel - 6), 0, 255));
        };
        const Pixel expected{level(i % 64), level(i / 64), 0, plain(i % 64, i / 64).a};
        ASSERT_TRUE(same_pixel(shaded(i % 64, i / 64), expected, within(1))) << i % 64 << ", " << i / 64;
    }
}

TEST_P(Shapes, AreTheTextureOfAShaderThatDrawsBeyondItsFrame) {
    const MaterialId outline = resources.add_material({.shader = Shader::built_in("outline")});
    for (const int width : {10, 150}) {
        const Shape bar{
            .size = {width, 4}, .pivot = {0, 0}, .fill_color = {1, 0, 0}, .style = {.material = outline}};
        const Image drawn = picture(bar, at(2, 2), {160, 8});
        EXPECT_EQ(painted_area(drawn), (width + 2) * 6);
        EXPECT_EQ(drawn(width + 1, 3), (Pixel{255, 0, 0, 255}));
        EXPECT_EQ(drawn(width + 2, 3), (Pixel{255, 255, 255, 255}));
    }
}

TEST_P(Shapes, AreLitAsSpritesAre) {
    for (const Projection projection : {Projection::orthographic, Projection::perspective}) {
        const auto lit_frame = [&] {
            Frame frame(resources, {.size = {32, 32}});
            frame.set_camera({.projection = projection, .pitch = degrees(30)});
            frame.set_ambient({0.2, 0.2, 0.2});
            frame.add_light({.color = {1, 0.5, 0}, .radius = 20}, at(3, -4));
            return frame;
        };
        Frame shape = lit_frame();
        shape.draw_shape({});
        Frame sprite = lit_frame();
        sprite.draw(Sprite());
        const Image drawn = render(shape);
        EXPECT_TRUE(same_picture(drawn, render(sprite), within()));
        EXPECT_TRUE(same_pixel(drawn(0, 31), {51, 51, 51, 255}, within()));
    }
}

TEST_P(Shapes, ARegionHasTheBytesOfTheWholeAndAFarOffSceneTheSamePicture) {
    const std::vector<Measured> kinds = coloured_shapes();
    for (const Projection projection : {Projection::orthographic, Projection::perspective}) {
        const auto draw = [&](Vec2 corner, std::optional<PixelRect> region) {
            Frame frame(resources, {.size = {300, 150}, .region = region});
            frame.layers()[layer::entities].sort = Sort::depth;
            frame.set_camera(
                {.position = corner + Vec2(100, 75), .projection = projection, .pitch = degrees(20)});
            strew(frame, kinds, corner);
            return render(frame);
        };
        const Image whole = draw({}, {});
        for (const PixelRect region : {PixelRect{77, 31, 190, 70}, PixelRect{140, 80, 1, 9}}) {
            EXPECT_TRUE(same_picture(draw({}, region), whole.crop(region), within()));
        }
        EXPECT_TRUE(same_picture(draw({1e9, -1e9}, {}), whole, within()));
    }
}

TEST_P(Shapes, ThatOnlyGrazeTheViewAreNotCulled) {
    Frame frame(resources, {.size = {8, 8}});
    frame.draw_shape({.size = {4, 4}, .pivot = {1, 0}}, at(0.2, 0));
    frame.draw_shape({.size = {4, 4}, .pivot = {0, 0}, .stroke = 6}, at(10.6, 4));
    frame.draw_shape({.size = {4, 4}}, at(-50, 0));
    const Image drawn = render(frame);
    EXPECT_EQ(drawn(0, 0).a, 51);
    EXPECT_EQ(drawn(7, 7).a, 102);
    EXPECT_EQ(renderer().stats().sprites, 2U);
    EXPECT_EQ(renderer().stats().culled, 1U);
}

TEST_P(Shapes, AreMaskedBlendedAndPivotedAsSpritesAre) {
    const auto draw = [&](auto&& add) {
        Frame frame(resources, {.size = {32, 32}}, {.background = {0.2, 0.2, 0.2}, .y_up = true});
        frame.add_mask({.position = {8, 8}, .size = Vec2(12, 12), .order = -1});
        add(frame);
        return render(frame);
    };
    constexpr Color tint{0.4, 0.2, 0};
    const Image as_shape = draw([&](Frame& frame) {
        frame.draw_shape({.size = {20, 10},
                          .pivot = {0, 0},
                          .style = {.color = tint, .material = Blend::additive, .masked = Masked::outside}},
                         at(4, 6));
    });
    EXPECT_TRUE(same_picture(as_shape, draw([&](Frame& frame) {
                                 frame.draw({.position = {4, 6},
                                             .size = Vec2(20, 10),
                                             .pivot = {0, 0},
                                             .color = tint,
                                             .material = Blend::additive,
                                             .masked = Masked::outside});
                             })));
}

TEST_P(Shapes, ThousandsAreOneBatchWithTheSpritesBetweenThem) {
    Frame frame(resources, {.size = {800, 600}});
    const Shape disc{.type = ShapeType::circle, .size = {15, 15}};
    for (int i = 0; i < 50 * 37; ++i) {
        frame.draw_shape(disc, Transform{Vec2(i % 50, i / 50) * 16 + Vec2(8, 8)});
        frame.draw({.position = {0, 599}, .size = Vec2(1, 1), .pivot = {0, 0}});
    }
    const Image drawn = render(frame);
    EXPECT_EQ(renderer().stats().batches, 1U);
    const Image one = picture(disc, at(8, 8), {16, 16});
    for (int i = 0; i < 50 * 37; i += 41) {
        ASSERT_TRUE(same_picture(drawn.crop({i % 50 * 16, i / 50 * 16, 16, 16}), one)) << i;
    }
}

TEST_P(Shapes, AllocateNothingInASteadyFrame) {
    RendererOptions options = options_for(GetParam());
    options.validate = false;
    Renderer quiet(options);
    const std::vector<Measured> kinds = coloured_shapes();
    Frame frame(resources, {.size = {200, 150}});
    frame.layers()[layer::entities].sort = Sort::depth;
    const auto draw = [&] {
        for (const Projection projection : {Projection::orthographic, Projection::perspective}) {
            frame.clear();
            frame.set_camera({.position = {100, 75}, .projection = projection});
            strew(frame, kinds);
            quiet.draw(frame);
            quiet.finish();
        }
    };
    for (int i = 0; i < 3; ++i) {
        draw();
    }
    EXPECT_EQ(count_allocations(draw), 0U);
}

TEST(ShapeThreads, GiveTheBytesOfOne) {
    const Resources resources;
    Frame frame(resources, {.size = {200, 150}});
    Dice dice(9);
    const std::vector<Measured> kinds = measured_shapes();
    for (int i = 0; i < 1500; ++i) {
        Shape shape = dice.among(kinds).shape;
        shape.style.color = dice.color();
        frame.draw_shape(shape, Transform{dice.point(0, 200), degrees(dice.real(0, 360))});
    }
    EXPECT_TRUE(same_picture(Renderer({.threads = 3}).render(frame), Renderer({.threads = 1}).render(frame)));
}

TEST(ShapePicking, GoesByTheTurnedBoxOrByWhatIsPainted) {
    const Resources resources;
    Frame frame(resources, {.size = {100, 100}});
    frame.set_tag(1);
    frame.draw_shape(
        {.type = ShapeType::circle, .size = {40, 40}, .fill_color = colors::transparent, .stroke = 4},
        Transform{{50, 50}, degrees(45)});
    const std::array<RibbonPoint, 2> points{{{{0, 90}, 6}, {{100, 90}, 6, colors::transparent}}};
    frame.set_tag(2);
    frame.draw_ribbon({points});
    for (const PickBy by : {PickBy::box, PickBy::alpha}) {
        const Tags only_by_box = by == PickBy::box ? Tags{1} : Tags();
        EXPECT_EQ(pick(frame, {70, 50}, by), Tags{1});
        EXPECT_EQ(pick(frame, {50, 50}, by), only_by_box);
        EXPECT_EQ(pick(frame, {78, 50}, by), only_by_box);
        EXPECT_EQ(pick(frame, {69, 69}, by), Tags());
        EXPECT_EQ(pick(frame, {20, 90}, by), Tags{2});
        EXPECT_EQ(pick(frame, {20, 95}, by), Tags());
    }
}

TEST(ShapeCalls, RefuseWhatCannotBeDrawnByName) {
    const Resources resources;
    Frame frame(resources);
    const auto refuses = [&](const Shape& shape, std::initializer_list<std::string_view> words) {
        return fails_with([&] { frame.draw_shape(shape); }, words);
    };
    EXPECT_TRUE(
        refuses({.type = ShapeType::polygon, .points = {{0, 0}, {1, 1}}}, {"polygon", "3 points", "has 2"}));
    EXPECT_TRUE(refuses({.type = ShapeType::line, .points = {{0, 0}}}, {"line", "2 points", "has 1"}));
    EXPECT_TRUE(refuses({.size = {-1, 1}}, {"size"}));
    EXPECT_TRUE(refuses({.stroke = -1}, {"stroke"}));
    EXPECT_TRUE(refuses({.type = ShapeType::line, .points = {{0, 0}, {NAN, 1}}}, {"points"}));
    const std::array<RibbonPoint, 2> points{{{{0, 0}}, {{1, 0}, -2}}};
    EXPECT_TRUE(fails_with([&] { frame.draw_ribbon({points}); }, {"ribbon point 1", "width"}));
}

} // namespace
} // namespace diorama::test

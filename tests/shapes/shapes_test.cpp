#include "coverage.hpp"
#include "render/dice.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"

#include <diorama/draw/light.hpp>
#include <diorama/draw/ribbon.hpp>
#include <diorama/draw/shape.hpp>
#include <diorama/render/pick.hpp>

#include <numbers>

namespace diorama::test {
namespace {

using std::numbers::pi;
using Tags = std::vector<std::uint64_t>;

const std::vector<Vec2> arrow{{-20, -15}, {20, 0}, {-20, 15}, {-8, 0}};
constexpr double arrow_area = 40 * 15 - 12 * 15;

struct Measured {
    Shape shape;
    double area;
};

/// Each type, filled and stroked, with the area that it covers.
std::vector<Measured> measured_shapes() {
    constexpr Color clear = colors::transparent;
    return {
        {{.size = {30, 20}}, 600},
        {{.size = {30, 20}, .stroke = 4}, 34 * 24},
        {{.size = {30, 20}, .fill_color = clear, .stroke = 3}, 2 * (30 + 20) * 3},
        {{.size = {30, 2}, .fill_color = clear, .stroke = 8}, 38 * 10},
        {{.type = ShapeType::rounded_rect, .size = {30, 20}, .corner_radius = 6}, 600 - (4 - pi) * 36},
        {{.type = ShapeType::rounded_rect, .size = {30, 20}, .corner_radius = 99}, 200 + pi * 100},
        {{.type = ShapeType::rounded_rect,
          .size = {30, 20},
          .corner_radius = 1,
          .fill_color = clear,
          .stroke = 6},
         36 * 26 - (4 - pi) * 16 - 24 * 14},
        {{.type = ShapeType::circle, .size = {30, 30}}, pi * 225},
        {{.type = ShapeType::circle, .size = {40, 10}}, pi * 100},
        {{.type = ShapeType::circle, .size = {30, 30}, .fill_color = clear, .stroke = 2}, pi * 30 * 2},
        {{.type = ShapeType::circle, .size = {6, 6}, .fill_color = clear, .stroke = 20}, pi * 169},
        {{.type = ShapeType::capsule, .size = {40, 10}}, 300 + pi * 25},
        {{.type = ShapeType::capsule, .size = {10, 40}, .stroke = 2}, 360 + pi * 36},
        {{.type = ShapeType::polygon, .points = arrow}, arrow_area},
        {{.type = ShapeType::polygon, .points = {arrow.rbegin(), arrow.rend()}}, arrow_area},
        // A right triangle with sides of 3, 4 and 5 times its inner radius grows as that radius does.
        {{.type = ShapeType::polygon, .points = {{-10, -10}, {14, -10}, {-10, 8}}, .stroke = 2}, 6 * 49},
        {{.type = ShapeType::line, .points = {{-15, -20}, {15, 20}}, .stroke = 3}, 150},
        {{.type = ShapeType::line, .points = {{-15, 0}, {10, 0}, {10, 0}, {10, 15}}, .stroke = 4}, 160},
    };
}

class Shapes : public PictureTest {
protected:
    Image picture(const Shape& shape, const Affine& place, Size size = {64, 64}) {
        Frame frame(resources, {.size = size});
        frame.draw_shape(shape, place);
        return render(frame);
    }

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

    static std::vector<Measured> coloured_shapes() {
        std::vector<Measured> kinds = measured_shapes();
        Dice dice(3);
        for (Measured& kind : kinds) {
            kind.shape.fill_color = dice.color();
            kind.shape.stroke_color = dice.color();
        }
        return kinds;
    }
};
DIORAMA_ON_EVERY_BACKEND(Shapes);

TEST_P(Shapes, CoverTheirTrueAreaUnderAnyTransform) {
    const std::vector<Measured> kinds = measured_shapes();
    for (const Transform& place : {Transform{{32, 32}}, Transform{{31.3, 32.6}, degrees(33), {-1.2, 0.3}},
                                   Transform{{32.1, 31.5}, degrees(200), {0.08, 0.08}}}) {
        for (const auto& [shape, area] : kinds) {
            const double expected = area * std::abs(place.scale.x * place.scale.y);
            EXPECT_NEAR(painted_area(picture(shape, place)), expected, expected / 100)
                << "area " << area << " at scale " << place.scale.x;
        }
    }
}

TEST_P(Shapes, KeepTheirAreaWhenTinyOrThinnerThanAPixel) {
    const Shape dot{.type = ShapeType::circle, .size = {0.8, 0.8}};
    EXPECT_NEAR(painted_area(picture(dot, at(3.5, 3.5))), pi * 0.16, pi * 0.0016);
    EXPECT_NEAR(painted_area(picture(dot, at(3.2, 3.5))), pi * 0.16, pi * 0.0016);
    for (const double width : {0.5, 0.1}) {
        const Shape hair{.type = ShapeType::line, .points = {{3, 3}, {51, 39}}, .stroke = width};
        EXPECT_NEAR(painted_area(picture(hair, {})), 60 * width, 0.6 * width);
        const Shape retraced{.type = ShapeType::line, .points = {{3, 3}, {51, 39}, {3, 3}}, .stroke = width};
        EXPECT_NEAR(painted_area(picture(retraced, {})), 60 * width, 0.6 * width);
        const Shape ring{
            .type = ShapeType::circle, .size = {50, 50}, .fill_color = colors::transparent, .stroke = width};
        EXPECT_NEAR(painted_area(picture(ring, at(32, 32))), pi * 50 * width, pi * 0.5 * width);
    }
}

TEST_P(Shapes, AHairlineAlongARowOrAColumnKeepsItsArea) {
    for (const double width : {0.3, 0.19, 0.1, 0.05, 0.03}) {
        for (const double across : {4.0, 4.02, 4.5}) {
            for (const Vec2 along : {Vec2(150, 0), Vec2(0, 150)}) {
                const Shape line{.type = ShapeType::line, .points = {{0, 0}, along}, .stroke = width};
                const Shape bar{.size = along + Vec2(along.y, along.x) * (width / 150), .pivot = {0, 0}};
                const Size size = along.x > 0 ? Size{160, 8} : Size{8, 160};
                for (const Shape& shape : {line, bar}) {
                    EXPECT_NEAR(painted_area(picture(shape, at(across, across), size)), 150 * width,
                                1.5 * width)
                        << width << " wide at " << across;
                }
            }
        }
    }
}

TEST_P(Shapes, ASmallCircleHasThePixelsOfAPolygonOfManySides) {
    for (const double radius : {4.0, 9.3, 24.0}) {
        for (const double stroke : {0.0, 0.6, 5.0, 2 * radius}) {
            Shape circle{.type = ShapeType::circle,
                         .size = {2 * radius, 2 * radius},
                         .fill_color = {1, 0.5, 0},
                         .stroke = stroke,
                         .stroke_color = {0, 0.4, 1, 0.6}};
            const Affine place = Transform{{31.3125, 32.75}, degrees(20)};
            const Image drawn = picture(circle, place);
            circle.type = ShapeType::polygon;
            for (int angle = 0; angle < 360; angle += 3) {
                circle.points.push_back(degrees(angle).direction() * radius);
            }
            EXPECT_TRUE(same_picture(drawn, picture(circle, place), within(sampling_error)))
                << radius << ", " << stroke;
        }
    }
}

TEST_P(Shapes, LookTheSameAmongOthersThatShareTheirPixels) {
    std::vector<Measured> kinds = measured_shapes();
    std::ranges::copy(coloured_shapes(), std::back_inserter(kinds));
    for (Measured& kind : kinds) {
        // The third differs from the first by whole pixels and by its colour, and the second by a fraction.
        const std::array places{at(32.3, 32), at(96.55, 32), at(160.3, 32)};
        Frame together(resources, {.size = {192, 64}});
        together.draw_shape(kind.shape, places[0]);
        together.draw_shape(kind.shape, places[1]);
        const Image second = picture(kind.shape, at(32.55, 32));
        kind.shape.style.color = {0.2, 1, 0.5, 0.8};
        together.draw_shape(kind.shape, places[2]);
        const Image drawn = render(together);
        EXPECT_TRUE(same_picture(drawn.crop({64, 0, 64, 64}), second));
        EXPECT_TRUE(same_picture(drawn.crop({128, 0, 64, 64}), picture(kind.shape, places[0])));
    }
}

TEST_P(Shapes, EqualCirclesSendAGpuNoMoreWhenThereAreTenTimesAsMany) {
    const auto uploaded = [&](int count) {
        Dice dice(2);
        Frame frame(resources, {.size = {64, 64}});
        for (int i = 0; i < count; ++i) {
            frame.draw_shape({.type = ShapeType::circle, .size = {8, 8}, .fill_color = dice.color()},
                             Transform{dice.point(0, 64)});
        }
        renderer().draw(frame);
        return renderer().stats().uploaded_bytes;
    };
    const std::size_t few = uploaded(1'000);
    EXPECT_EQ(few > 0, on_gpu());
    EXPECT_LE(uploaded(10'000), 2 * few);
}

TEST_P(Shapes, ARectOnWholePixelsIsCrispAndOneBetweenThemIsShared) {
    const Pixel red{255, 0, 0, 255};
    for (const Size size : {Size{5, 3}, Size{170, 90}}) {
        Image expected({200, 100});
        for (int i = 0; i < size.area(); ++i) {
            expected(7 + i % size.width, 2 + i / size.width) = red;
        }
        const Shape shape{.size = size.vec(), .pivot = {0, 0}, .fill_color = {1, 0, 0}};
        EXPECT_TRUE(same_picture(picture(shape, at(7, 2), expected.size()), expected));
    }
    const Image between = picture({.size = {150, 40}, .pivot = {0, 0}}, at(2.25, 3.4), {160, 50});
    EXPECT_EQ(between(2, 20).a, 191);
    EXPECT_EQ(between(152, 20).a, 64);
    EXPECT_EQ(between(80, 3).a, 153);
    EXPECT_EQ(between(80, 43).a, 102);
    EXPECT_EQ(between(2, 3).a, 115);
    EXPECT_EQ(between(80, 20).a, 255);
}

TEST_P(Shapes, PaintEachPixelByTheShareThatIsCovered) {
    const Size size{100, 40};
    const Affine place = Transform{{50.3, 19.8}, degrees(8), {2.2, 0.9}};
    const Affine back = *place.inverse();
    const std::vector<Vec2> star{{0, -18}, {11, 15}, {-17, -6}, {17, -6}, {-11, 15}};
    for (const std::vector<Vec2>& points : {arrow, star}) {
        std::vector<Vec2> tips;
        tips.reserve(points.size());
        for (const Vec2 point : points) {
            tips.push_back(place.apply(point).xy());
        }
        const Image expected =
            sampled(size, [&](Vec2 p) { return contains(points, back.apply(p).xy()); }, 1, tips);
        EXPECT_TRUE(same_picture(picture({.type = ShapeType::polygon, .points = points}, place, size),
                                 expected, within(sampling_error)));
    }
    const Shape outline{
        .type = ShapeType::capsule, .size = {36, 20}, .fill_color = colors::transparent, .stroke = 5};
    const auto on_outline = [&](Vec2 p) {
        return std::abs(distance_to_segment(back.apply(p).xy(), {-8, 0}, {8, 0}) - 10) < 2.5;
    };
    EXPECT_TRUE(
        same_picture(picture(outline, place, size), sampled(size, on_outline), within(sampling_error)));
}

TEST_P(Shapes, AnEllipsesStrokeIsEquallyWideEvenPastTheCurveOfItsTips) {
    const auto near_ellipse = [](Vec2 point) {
        const Vec2 p(std::abs(point.x - 24), std::abs(point.y - 12));
        Vec2 last(18, 0);
        for (int angle = 6; angle <= 90; angle += 6) {
            const Vec2 next = degrees(angle).direction() * Vec2(18, 6);
            if (distance_to_segment(p, std::exchange(last, next), next) < 4) {
                return true;
            }
        }
        return false;
    };
    const Shape shape{
        .type = ShapeType::circle, .size = {36, 12}, .fill_color = colors::transparent, .stroke = 8};
    EXPECT_TRUE(same_picture(picture(shape, at(24, 12), {24, 12}), sampled({24, 12}, near_ellipse),
                             within(2 * sampling_error)));
}

TEST_P(Shapes, ATranslucentStrokeNeverCoversAPixelTwice) {
    Dice dice(11);
    for (int round = 0; round < 24; ++round) {
        Shape shape{.type = round % 2 == 0 ? ShapeType::line : ShapeType::polygon,
                    .fill_color = colors::transparent,
                    .stroke = dice.among({3.0, 8.0, 60.0}),
                    .stroke_color = half_white};
        for (int count = dice.among({3, 4, 9, 60}); count > 0; --count) {
            shape.points.push_back(dice.point(8, 56));
        }
        const Image drawn = picture(shape, {});
        EXPECT_EQ(highest_alpha(drawn), 128) << round;
        // Nor does it leave a hole.
        for (std::size_t i = 1; i < shape.points.size(); ++i) {
            const Vec2 middle = (shape.points[i - 1] + shape.points[i]) / 2;
            if (length(shape.points[i] - middle) > 2) {
                EXPECT_EQ(drawn(static_cast<int>(middle.x), static_cast<int>(middle.y)).a, 128) << round;
            }
        }
    }
}

TEST_P(Shapes, AVerySharpCornerIsCutOffAndOthersAreMitred) {
    Shape shape{.type = ShapeType::line, .points = {{4, 10}, {30, 10}, {30, 30}}, .stroke = 6};
    EXPECT_EQ(picture(shape, {})(32, 7).a, 255);
    shape.points = {{4, 30}, {30, 32}, {4, 34}};
    EXPECT_EQ(picture(shape, {})(31, 31).a, 0);
    EXPECT_EQ(picture(shape, {})(29, 31).a, 255);
}

TEST_P(Shapes, TheFillAndTheStrokeMeetWithNoSeamAndFadeAsOne) {
    for (Shape shape :
         {Shape{.type = ShapeType::circle, .size = {40, 40}},
          Shape{.type = ShapeType::polygon, .points = {{-22, -23}, {24, -20}, {22, 23}, {-21, 21}}}}) {
        for (const double width : {0.3, 5.0}) {
            // A stroke of the fill's colour only makes the shape larger.
            shape.stroke = width;
            shape.style.color = half_white;
            const Image drawn = picture(shape, at(32, 32));
            EXPECT_EQ(highest_alpha(drawn), 128);
            for (int i = 0; i < 64 * 64; ++i) {
                const Vec2 centre = Vec2(i % 64, i / 64) - Vec2(31.5, 31.5);
                if (length(centre) < 19.2) {
                    ASSERT_EQ(drawn(i % 64, i / 64).a, 128) << centre.x << ", " << centre.y;
                }
            }
        }
    }
}

TEST_P(Shapes, ATranslucentStrokeShowsTheFillUnderItsInnerHalf) {
    for (Shape shape :
         {Shape{.size = {20, 20}},
          Shape{.type = ShapeType::polygon, .points = {{-10, -10}, {10, -10}, {10, 10}, {-10, 10}}}}) {
        shape.fill_color = {1, 0, 0};
        shape.stroke = 4;
        shape.stroke_color = {0, 0, 1, 0.2};
        const Image drawn = picture(shape, at(32, 32));
        EXPECT_TRUE(same_pixel(drawn(32, 32), {255, 0, 0, 255}, within()));
        EXPECT_TRUE(same_pixel(drawn(41, 32), {204, 0, 51, 255}, within()));
        EXPECT_TRUE(same_pixel(drawn(42, 32), {0, 0, 255, 51}, within()));
        EXPECT_EQ(drawn(44, 32).a, 0);
    }
}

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

#include "fixture.hpp"

namespace diorama::test {
namespace {

class PaintedShapes : public ShapeTest {};
DIORAMA_ON_EVERY_BACKEND(PaintedShapes);

TEST_P(PaintedShapes, CoverTheirTrueAreaUnderAnyTransform) {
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

TEST_P(PaintedShapes, KeepTheirAreaWhenTinyOrThinnerThanAPixel) {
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

TEST_P(PaintedShapes, AHairlineAlongARowOrAColumnKeepsItsArea) {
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

TEST_P(PaintedShapes, ASmallCircleHasThePixelsOfAPolygonOfManySides) {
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

TEST_P(PaintedShapes, LookTheSameAmongOthersThatShareTheirPixels) {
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

TEST_P(PaintedShapes, EqualCirclesSendAGpuNoMoreWhenThereAreTenTimesAsMany) {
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

TEST_P(PaintedShapes, ARectOnWholePixelsIsCrispAndOneBetweenThemIsShared) {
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

TEST_P(PaintedShapes, PaintEachPixelByTheShareThatIsCovered) {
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

TEST_P(PaintedShapes, AnEllipsesStrokeIsEquallyWideEvenPastTheCurveOfItsTips) {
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

TEST_P(PaintedShapes, ATranslucentStrokeNeverCoversAPixelTwice) {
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

TEST_P(PaintedShapes, AVerySharpCornerIsCutOffAndOthersAreMitred) {
    Shape shape{.type = ShapeType::line, .points = {{4, 10}, {30, 10}, {30, 30}}, .stroke = 6};
    EXPECT_EQ(picture(shape, {})(32, 7).a, 255);
    shape.points = {{4, 30}, {30, 32}, {4, 34}};
    EXPECT_EQ(picture(shape, {})(31, 31).a, 0);
    EXPECT_EQ(picture(shape, {})(29, 31).a, 255);
}

TEST_P(PaintedShapes, TheFillAndTheStrokeMeetWithNoSeamAndFadeAsOne) {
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

TEST_P(PaintedShapes, ATranslucentStrokeShowsTheFillUnderItsInnerHalf) {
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

} // namespace
} // namespace diorama::test

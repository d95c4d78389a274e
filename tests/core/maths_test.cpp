#include "core/exponential.hpp"

#include <diorama/core/color.hpp>
#include <diorama/core/optional.hpp>
#include <diorama/core/rect.hpp>
#include <diorama/core/transform.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>

namespace diorama::test {

using namespace internal;

namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

TEST(Angles, RightAnglesAreExactHoweverManyTurnsTheyMake) {
    for (const double turns : {0.0, 1.0, -3.0, 1e4, -1e12}) {
        EXPECT_EQ(degrees(360 * turns).direction(), Vec2(1, 0));
        EXPECT_EQ(degrees(360 * turns + 90).direction(), Vec2(0, 1));
        EXPECT_EQ(degrees(360 * turns + 180).direction(), Vec2(-1, 0));
        EXPECT_EQ(degrees(360 * turns - 90).direction(), Vec2(0, -1));
    }
}

TEST(Angles, DirectionIsTheCosineAndSineToTheLastBits) {
    for (int step = -4000; step <= 4000; ++step) {
        const double angle = step * 0.1875;
        const long double exact = angle * std::numbers::pi_v<long double> / 180;
        const Vec2 direction = degrees(angle).direction();
        ASSERT_NEAR(direction.x, static_cast<double>(std::cos(exact)), 4e-16) << angle;
        ASSERT_NEAR(direction.y, static_cast<double>(std::sin(exact)), 4e-16) << angle;
    }
    EXPECT_NEAR(length(degrees(1e300).direction()), 1, 1e-15);
    EXPECT_TRUE(std::isnan(degrees(endless).direction().x));
}

TEST(Angles, ConvertAndAdd) {
    EXPECT_DOUBLE_EQ(radians(std::numbers::pi).degrees(), 180);
    EXPECT_DOUBLE_EQ(degrees(90).radians(), std::numbers::pi / 2);
    EXPECT_EQ(-(degrees(30) * 2 + degrees(40) - degrees(10)), degrees(-90));
}

TEST(Exponential, AgreesWithTheCLibraryAndSaturates) {
    for (int step = -300; step <= 300; ++step) {
        ASSERT_NEAR(core::exponential(step * 0.13) / std::exp(step * 0.13), 1, 1e-14) << step;
    }
    EXPECT_EQ(core::exponential(0), 1);
    EXPECT_EQ(core::exponential(-endless), 0);
    EXPECT_EQ(core::exponential(1e300), endless);
}

TEST(Vectors, DotCrossAndLength) {
    EXPECT_EQ(dot({1, 2}, {3, -4}), -5);
    EXPECT_EQ(cross({1, 0}, {0, 1}), 1);
    EXPECT_EQ(length({-3, 4}), 5);
    EXPECT_EQ((Vec2(1, 2) + Vec2(3, 4)) * Vec2(2, -1) / 2, Vec2(4, -3));
}

TEST(Transforms, ScaleThenRotateThenMoveAndHeightsAddUp) {
    const Affine child = Transform{.position = {10, 20, 1}, .rotation = degrees(90), .scale = {2, 3}};
    EXPECT_EQ(child.apply({1, 1, 5}), Vec3(7, 22, 6));
    const Affine parent = Transform{.position = {0, 100, 2}, .scale = {-1, 2}};
    EXPECT_EQ((parent * child).apply({1, 1, 5}), Vec3(-7, 144, 8));
}

TEST(Transforms, AnInverseUndoesAnyThatIsNotFlat) {
    const Affine sheared({2, 1}, {-4, 2}, {5, 6, 7});
    EXPECT_EQ(sheared.inverse()->apply(sheared.apply({3, -9, 1})), Vec3(3, -9, 1));
    EXPECT_FALSE(Affine({2, 1}, {4, 2}, {}).inverse());
}

TEST(Rectangles, KeepTheirEdgesOfLeastXAndY) {
    const Rect rect(1, 2, 3, 4);
    EXPECT_TRUE(rect.contains({1, 2}));
    EXPECT_FALSE(rect.contains({4, 3}));
    EXPECT_FALSE(rect.contains({2, 6}));
    EXPECT_TRUE(rect.overlaps({3.9, 5.9, 1, 1}));
    EXPECT_FALSE(rect.overlaps({4, 2, 1, 1}));
    EXPECT_EQ(rect.center(), Vec2(2.5, 4));
}

TEST(Rectangles, OfPixelsIntersectAndFitWithoutOverflow) {
    constexpr int largest = std::numeric_limits<int>::max();
    EXPECT_EQ(intersection({0, 0, 5, 5}, {3, -1, 9, 3}), (PixelRect{3, 0, 2, 2}));
    EXPECT_TRUE(intersection({0, 0, 5, 5}, {5, 0, 5, 5}).empty());
    EXPECT_TRUE((PixelRect{1, 1, 3, 2}.fits({4, 3})));
    EXPECT_FALSE((PixelRect{2, 1, 3, 2}.fits({4, 3})));
    EXPECT_FALSE((PixelRect{largest, 0, largest, 1}.fits({4, 3})));
    EXPECT_EQ((Size{largest, 2}.area()), 4'294'967'294);
}

TEST(Angles, OfAVectorUndoDirection) {
    for (int quarters = -719; quarters <= 720; ++quarters) {
        const double turn = quarters / 4.0;
        EXPECT_NEAR(angle_of(degrees(turn).direction() * 7).degrees(), turn, 1e-13);
    }
    EXPECT_EQ(angle_of({3, 3}), degrees(45));
    EXPECT_EQ(angle_of({0, -2}), degrees(-90));
    EXPECT_EQ(angle_of({-1, -1e-300}), degrees(180));
    EXPECT_EQ(angle_of({}), degrees(0));
}

TEST(Vectors, TurnNormalizeAndBlend) {
    EXPECT_EQ(rotated({2, 1}, degrees(90)), Vec2(-1, 2));
    EXPECT_EQ(normalized({0, -4}), Vec2(0, -1));
    EXPECT_EQ(normalized({}), Vec2());
    EXPECT_EQ(lerp(Vec2(0.1, 8), Vec2(0.7, 4), 1), Vec2(0.7, 4));
    EXPECT_EQ(lerp(colors::transparent, colors::white, 0.25), Color(0.25, 0.25, 0.25, 0.25));
}

TEST(Optionals, TakeTheirNumbersInOnePairOfBraces) {
    Optional<Vec2> size = {3, 4.5};
    const Optional<PixelRect> frame = {1, 2, 3, 4};
    EXPECT_EQ(size, Vec2(3, 4.5));
    EXPECT_EQ(frame->bottom(), 6);
    EXPECT_EQ(size, std::optional(Vec2(3, 4.5)));
    size = {};
    EXPECT_EQ(size, std::nullopt);
    size = {{1, 2}};
    EXPECT_EQ(size, Optional<Vec2>(1, 2));
}

} // namespace
} // namespace diorama::test

#include <diorama/draw/hit_area.hpp>

#include <gtest/gtest.h>

namespace diorama::test {
namespace {

TEST(HitAreas, ARectangleKeepsItsTopAndLeftEdgesAboutItsPivot) {
    const HitArea area{.size = {4, 2}, .pivot = {0.25, 1}};
    EXPECT_TRUE(contains(area, {-1, -2}));
    EXPECT_TRUE(contains(area, {2.9, -0.1}));
    EXPECT_FALSE(contains(area, {3, -1}));
    EXPECT_FALSE(contains(area, {0, 0}));
}

TEST(HitAreas, ACirclesSizeIsItsDiameters) {
    const HitArea area{.type = HitAreaType::circle, .size = {10, 4}};
    EXPECT_TRUE(contains(area, {4.9, 0}));
    EXPECT_TRUE(contains(area, {2.9, 1.6}));
    EXPECT_FALSE(contains(area, {3.1, 1.6}));
    EXPECT_FALSE(contains({.type = HitAreaType::circle, .size = {0, 0}}, {0, 0}));
}

TEST(HitAreas, APolygonMayBeConcaveOrCrossItself) {
    const std::vector<Vec2> notched{{0, 0}, {4, 2}, {8, 0}, {8, 6}, {0, 6}};
    EXPECT_FALSE(contains(notched, {4, 1}));
    EXPECT_TRUE(contains(notched, {1, 2})) << "level with a corner";
    EXPECT_FALSE(contains(notched, {-1, 2})) << "level with a corner";
    const std::vector<Vec2> star{{0, -10}, {6, 8}, {-10, -3}, {10, -3}, {-6, 8}};
    EXPECT_TRUE(contains(star, {0, -7}));
    EXPECT_FALSE(contains(star, {0, 0}));
    EXPECT_FALSE(contains(std::vector<Vec2>{}, {0, 0}));
}

TEST(HitAreas, AreMovedTurnedAndScaledByTheirPlace) {
    const HitArea area{.size = {4, 2}, .pivot = {0, 0}};
    const Transform place{.position = {10, 10}, .rotation = degrees(90), .scale = {2, 1}};
    EXPECT_TRUE(contains(area, {9, 17}, place));
    EXPECT_FALSE(contains(area, {11, 11}, place));
    EXPECT_FALSE(contains(area, {0, 0}, Transform{.scale = {0, 1}}));
}

} // namespace
} // namespace diorama::test

#include "plan/planner.hpp"

#include <diorama/draw/resources.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <tuple>

namespace diorama::internal::plan {
namespace {

TEST(Sorter, AgreesWithSortingByKeyThenPlaceWhicheverBitsVary) {
    std::mt19937_64 random(7);
    Sorter sorter;
    for (int round = 0; round < 60; ++round) {
        // Few bits give many ties, and scattered ones need more than one round of digits.
        const auto some_bits = [&] {
            const std::uint64_t sparse = random();
            return random() % 3 == 0 ? 0 : (sparse & random()) >> random() % 64 << random() % 64;
        };
        const Key varying{some_bits(), some_bits(), some_bits()};
        std::vector<Key> keys(random() % 1500);
        for (Key& key : keys) {
            key = {random() & varying.rank, random() & varying.primary, random() & varying.secondary};
        }
        std::vector<std::uint32_t> expected(keys.size());
        std::iota(expected.begin(), expected.end(), 0);
        std::ranges::sort(expected, {}, [&](std::uint32_t place) { return std::tuple(keys[place], place); });

        std::vector<std::uint32_t> actual;
        for (const std::uint64_t word : sorter.sort(keys)) {
            actual.push_back(static_cast<std::uint32_t>(word));
        }
        ASSERT_EQ(actual, expected) << "round " << round;
    }
}

TEST(Planner, KeepsOneStepForEachMaskOfAChainThatGrowsBetweenDraws) {
    constexpr std::int16_t masks = 300;
    const Resources resources;
    Frame frame(resources);
    for (std::int16_t i = 0; i < masks; ++i) {
        frame.add_mask({.layer = i}, {.combine = MaskCombine::unite});
        frame.draw({.layer = i, .order = 1, .masked = Masked::inside});
    }
    Planner planner;
    const Plan& plan = planner.plan(draw::FrameData::of(frame));
    EXPECT_EQ(plan.stencil_steps.size(), masks);
    ASSERT_EQ(plan.batches.size(), masks);
    for (std::uint32_t i = 0; i < masks; ++i) {
        EXPECT_EQ(plan.stencils[plan.batches[i].stencil].steps.count, i + 1);
    }
}

} // namespace
} // namespace diorama::internal::plan

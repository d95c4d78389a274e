#include "vulkan/shelves.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

namespace diorama::internal::vulkan {
namespace {

TEST(FreeList, GivesTheLowestAlignedStretchThatFits) {
    FreeList line(100);
    EXPECT_EQ(line.take(10), 0);
    EXPECT_EQ(line.take(10, 32), 32);
    EXPECT_EQ(line.take(23), 42);
    EXPECT_EQ(line.take(22), 10);
    EXPECT_EQ(line.take(36), std::nullopt);
    EXPECT_EQ(line.take(35), 65);
}

TEST(FreeList, JoinsStretchesThatComeBackInAnyOrder) {
    std::array<std::uint64_t, 4> starts{0, 25, 50, 75};
    do {
        FreeList line(100);
        while (line.take(25)) {
        }
        for (const std::uint64_t start : starts) {
            EXPECT_FALSE(line.unused());
            line.give_back(start, 25);
        }
        EXPECT_TRUE(line.unused());
        EXPECT_EQ(line.take(100), 0);
    } while (std::ranges::next_permutation(starts).found);
}

TEST(Shelves, NeverOverlapAndReuseWhatComesBack) {
    std::mt19937 random(1);
    const auto side = [&] { return static_cast<int>(random() % (8U << random() % 8)) + 1; };
    Shelves shelves;
    std::vector<Spot> held;
    for (int round = 0; round < 3000; ++round) {
        if (held.size() == 100) {
            std::swap(held[random() % held.size()], held.back());
            shelves.give_back(held.back());
            held.pop_back();
        }
        const Size size{side(), side()};
        const Spot spot = shelves.take(size);
        ASSERT_EQ(spot.texels.size(), size);
        ASSERT_TRUE(spot.texels.fits({Shelves::page_side, Shelves::page_side}));
        for (const Spot& other : held) {
            ASSERT_TRUE(other.page != spot.page || intersection(other.texels, spot.texels).empty());
        }
        held.push_back(spot);
    }
    for (const Spot& spot : held) {
        shelves.give_back(spot);
    }
    EXPECT_EQ(shelves.take({Shelves::page_side, Shelves::page_side}).page, 0);
}

TEST(Shelves, FillAPageBeforeStartingTheNext) {
    Shelves shelves;
    for (int i = 0; i < 32 * 32; ++i) {
        ASSERT_EQ(shelves.take({64, 64}).page, 0);
    }
    EXPECT_EQ(shelves.take({64, 64}).page, 1);
}

} // namespace
} // namespace diorama::internal::vulkan

#include "cpu/stamps.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace diorama::internal::cpu {
namespace {

void fill(draw::Picture& picture, std::uint32_t texel) {
    const Size size = picture.size();
    std::fill_n(picture.row(0), size.area(), texel);
    picture.changed({0, 0, size.width, size.height});
}

TEST(Stamps, WeighEveryDestinationByEveryAlphaToTheNearestLevel) {
    draw::Picture picture({1, 1});
    Stamps stamps(8);
    for (int alpha = 0; alpha < 256; ++alpha) {
        fill(picture, static_cast<std::uint32_t>(alpha) << 24);
        const Stamp* stamp = stamps.find(picture, {0, 0, 1, 1}, 0xffffffff);
        const int weight = static_cast<std::uint16_t>(stamp->texels[Stamp::to_weights]);
        ASSERT_LT(weight, 1 << 15);
        for (int level = 0; level < 256; ++level) {
            ASSERT_EQ((level * weight + (1 << 14)) >> 15, std::lround(level * (255 - alpha) / 255.0))
                << alpha << ", " << level;
        }
    }
}

TEST(Stamps, AreKeptUntilTheirPictureChanges) {
    draw::Picture picture({4, 4});
    fill(picture, 0xff0000ff);
    Stamps stamps(8);
    const Stamp* first = stamps.find(picture, {0, 0, 4, 4}, 0x80808080);
    EXPECT_EQ(first->texels[0], 0x80000080);
    stamps.begin();
    EXPECT_EQ(stamps.find(picture, {0, 0, 4, 4}, 0x80808080), first);
    fill(picture, 0xff00ff00);
    EXPECT_EQ(stamps.find(picture, {0, 0, 4, 4}, 0x80808080)->texels[0], 0x80008000);
}

TEST(Stamps, ThatDoNotFitAreRefusedUntilTheOldOnesHaveMadeWay) {
    for (const Size size : {Stamps::largest, Size{1, 1}, Size{1, 128}}) {
        draw::Picture picture(size);
        fill(picture, 0xffffffff);
        const PixelRect all{0, 0, size.width, size.height};
        Stamps stamps(8);
        std::uint32_t color = 0xff000000;
        while (color < 0xff010000 && stamps.find(picture, all, color) != nullptr) {
            ++color;
        }
        ASSERT_LT(color, 0xff010000);
        EXPECT_EQ(stamps.find(picture, all, 0xff000007)->texels[0], 0xff000007);
        for (int pass = 0; pass < 1000; ++pass) {
            stamps.begin();
        }
        ASSERT_NE(stamps.find(picture, all, color), nullptr);
        EXPECT_EQ(stamps.find(picture, all, color)->texels[0], color);
    }
}

} // namespace
} // namespace diorama::internal::cpu

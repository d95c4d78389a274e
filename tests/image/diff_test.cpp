#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace diorama::test {
namespace {

TEST(Compare, CountsOnlyPixelsPastTheTolerance) {
    const Image a({3, 1}, {100, 100, 100, 255});
    Image b = a;
    b(0, 0).g = 102;
    b(2, 0).b = 95;
    EXPECT_EQ(compare(a, b).pixels, 2);
    EXPECT_EQ(compare(a, b, 2).pixels, 1);
    EXPECT_EQ(compare(a, b, 5).pixels, 0);
    EXPECT_EQ(compare(a, b, 5).largest, 5);
}

TEST(Compare, WeighsColourByAlpha) {
    EXPECT_EQ(compare(Image({1, 1}, {255, 0, 0, 0}), Image({1, 1}, {0, 255, 0, 0})).largest, 0);
    EXPECT_EQ(compare(Image({1, 1}, {255, 0, 0, 51}), Image({1, 1}, {155, 0, 0, 51})).largest, 20);
    EXPECT_EQ(compare(Image({1, 1}, {0, 0, 0, 51}), Image({1, 1}, {0, 0, 0, 58})).largest, 7);
}

TEST(Compare, RefusesPicturesOfDifferentSizes) {
    EXPECT_TRUE(fails_with([] { compare(Image({2, 3}), Image({3, 2})); }, {"2 x 3", "3 x 2"}));
}

TEST(DiffPicture, MarksWhatDiffersOverADimCopy) {
    const Image a({2, 1}, {90, 90, 90, 255});
    Image b = a;
    b(1, 0).r = 130;
    const Image picture = diff_picture(a, b);
    EXPECT_EQ(picture(0, 0), (Pixel{30, 30, 30, 255}));
    EXPECT_EQ(picture(1, 0), (Pixel{255, 40, 0, 255}));
}

} // namespace
} // namespace diorama::test

#include <diorama/core/color.hpp>
#include <diorama/core/error.hpp>

#include <gtest/gtest.h>

namespace diorama::test {
namespace {

TEST(Colors, ParseThreeSixOrEightDigitsInEitherCase) {
    EXPECT_EQ(Color::parse("#f30"), Color(1, 0.2, 0));
    EXPECT_EQ(Color::parse("#Ff3366"), Color(1, 0.2, 0.4));
    EXPECT_EQ(Color::parse("#00CCff99"), Color(0, 0.8, 1, 0.6));
}

TEST(Colors, ParseNothingElse) {
    for (const char* text : {"", "#", "fff", "#ff", "#ffff", "#fffffff", "#fffffffff", "#ggg", "#-ff", "#+ff",
                             "# ff", "#0xf", "#fff ", "red"}) {
        EXPECT_FALSE(Color::parse(text)) << text;
    }
}

TEST(Colors, RefuseBytes) {
    const std::uint8_t byte = 2;
    EXPECT_THROW(static_cast<void>(Color(255, 0, 0)), Error);
    EXPECT_THROW(static_cast<void>(Color(0, byte, 0)), Error);
    EXPECT_THROW(static_cast<void>(Color(0, 0, 128, 0.5)), Error);
    EXPECT_THROW(static_cast<void>(Color(0, 0, 0, 128)), Error);
}

TEST(Colors, TakeWholeOnesAndFractionsThatOvershoot) {
    static_assert(Color(1, 0, 1, 1) == Color::rgb(0xff00ff));
    EXPECT_EQ(Color(4, 1, 0.5).r, 4);
    EXPECT_EQ(Color(1, 1, 1, 1.5).a, 1.5);
}

TEST(Colors, AreWhiteByDefaultAndMultiplyPartByPart) {
    EXPECT_EQ(Color(), Color::rgb(0xffffff));
    EXPECT_EQ(Color(1, 0.5, 0.25, 0.5) * Color(0.5, 0.5, 0).with_alpha(0.5), Color(0.5, 0.25, 0, 0.25));
}

} // namespace
} // namespace diorama::test

#include <diorama/core/color.hpp>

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

TEST(Colors, AreWhiteByDefaultAndMultiplyPartByPart) {
    EXPECT_EQ(Color(), Color::rgb(0xffffff));
    EXPECT_EQ(Color(1, 0.5, 0.25, 0.5) * Color(0.5, 0.5, 0).with_alpha(0.5), Color(0.5, 0.25, 0, 0.25));
}

} // namespace
} // namespace diorama::test

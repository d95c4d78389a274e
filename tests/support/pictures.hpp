#pragma once

#include <diorama/image/codec.hpp>
#include <diorama/image/diff.hpp>
#include <diorama/image/image.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <ostream>
#include <string>

namespace diorama {

inline void PrintTo(Pixel pixel, std::ostream* out) {
    *out << '(' << +pixel.r << ", " << +pixel.g << ", " << +pixel.b << ", " << +pixel.a << ')';
}

} // namespace diorama

namespace diorama::test {

/// How far a picture may be from the right one. Pixels are compared premultiplied.
struct Tolerance {
    int levels = 0;      ///< In any channel, out of 255.
    double outliers = 0; ///< The share of pixels that may be further off than that.
};

/// The largest difference in any channel, premultiplied.
inline int levels_apart(Pixel a, Pixel b) {
    return compare(Image({1, 1}, a), Image({1, 1}, b)).largest;
}

inline ::testing::AssertionResult same_pixel(Pixel actual, Pixel expected, Tolerance tolerance = {}) {
    if (levels_apart(actual, expected) <= tolerance.levels) {
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << ::testing::PrintToString(actual) << " is not within "
                                         << tolerance.levels << " of " << ::testing::PrintToString(expected);
}

/// Writes the running test's last wrong picture, and returns how the three files' paths start.
inline std::string save_failure(const Image& actual, const Image& expected, int levels) {
    const ::testing::TestInfo& info = *::testing::UnitTest::GetInstance()->current_test_info();
    std::string name = std::string(info.test_suite_name()) + "." + info.name();
    std::replace(name.begin(), name.end(), '/', '-');
    const std::filesystem::path folder = DIORAMA_FAILURES_DIR;
    std::filesystem::create_directories(folder);
    std::string stem = (folder / name).string();
    save_png(actual, stem + ".actual.png");
    save_png(expected, stem + ".expected.png");
    save_png(diff_picture(actual, expected, levels), stem + ".diff.png");
    return stem;
}

/// On failure it names the first wrong pixel, and writes the actual, expected and diff pictures.
inline ::testing::AssertionResult same_picture(const Image& actual, const Image& expected,
                                               Tolerance tolerance = {}) {
    if (actual.size() != expected.size()) {
        return ::testing::AssertionFailure()
               << "the picture is " << actual.width() << " x " << actual.height() << ", not "
               << expected.width() << " x " << expected.height();
    }
    const Difference difference = compare(actual, expected, tolerance.levels);
    if (static_cast<double>(difference.pixels) <=
        tolerance.outliers * static_cast<double>(actual.size().area())) {
        return ::testing::AssertionSuccess();
    }
    int first = 0;
    while (levels_apart(actual.pixels()[first], expected.pixels()[first]) <= tolerance.levels) {
        ++first;
    }
    return ::testing::AssertionFailure()
           << difference.pixels << " of " << actual.size().area() << " pixels are wrong, by up to "
           << difference.largest << ". At (" << first % actual.width() << ", " << first / actual.width()
           << "), " << same_pixel(actual.pixels()[first], expected.pixels()[first], tolerance).message()
           << ". See " << save_failure(actual, expected, tolerance.levels) << ".{actual,expected,diff}.png";
}

} // namespace diorama::test

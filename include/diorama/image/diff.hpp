#pragma once

#include <diorama/image/image.hpp>

#include <cstdint>

namespace diorama {

/// How two pictures differ. Pixels are compared premultiplied, so the colour of clear ones does not count.
struct Difference {
    int largest = 0;         ///< In any one channel of any pixel, from 0 to 255.
    std::int64_t pixels = 0; ///< How many differ by more than the tolerance.
};

/// Throws Error when the sizes differ.
Difference compare(const Image& a, const Image& b, int tolerance = 0);

/// An opaque picture of where they differ: `a` in dim grey, and pixels past the tolerance from red for the
/// least difference to yellow for the most. Throws Error when the sizes differ.
Image diff_picture(const Image& a, const Image& b, int tolerance = 0);

} // namespace diorama

#pragma once

#include <diorama/image/image.hpp>

#include <cstdint>

namespace diorama::test {

/// The opaque pixel that numbered() has at a place.
constexpr Pixel number_at(int x, int y) {
    return {static_cast<std::uint8_t>(x * 7 + 10), static_cast<std::uint8_t>(y * 7 + 10), 200, 255};
}

/// A picture in which no two pixels are alike, up to 256 a side.
inline Image numbered(Size size) {
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image(x, y) = number_at(x, y);
        }
    }
    return image;
}

} // namespace diorama::test

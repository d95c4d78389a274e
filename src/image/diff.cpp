#include <diorama/image/diff.hpp>

#include "image/premultiply.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace diorama {

using namespace internal;

namespace {

void check_sizes(const Image& a, const Image& b) {
    if (a.size() != b.size()) {
        throw Error(fmt::format("the pictures differ in size: {} x {} and {} x {}", a.width(), a.height(),
                                b.width(), b.height()));
    }
}

int distance(Pixel a, Pixel b) {
    if (a == b) {
        return 0;
    }
    const std::uint32_t first = image::premultiply(a);
    const std::uint32_t second = image::premultiply(b);
    int largest = 0;
    for (int i = 0; i < 4; ++i) {
        const int step =
            static_cast<int>(image::channel(first, i)) - static_cast<int>(image::channel(second, i));
        largest = std::max(largest, std::abs(step));
    }
    return largest;
}

} // namespace

Difference compare(const Image& a, const Image& b, int tolerance) {
    check_sizes(a, b);
    Difference difference;
    for (std::size_t i = 0; i < a.pixels().size(); ++i) {
        const int apart = distance(a.pixels()[i], b.pixels()[i]);
        difference.largest = std::max(difference.largest, apart);
        difference.pixels += apart > tolerance ? 1 : 0;
    }
    return difference;
}

Image diff_picture(const Image& a, const Image& b, int tolerance) {
    check_sizes(a, b);
    Image picture = a;
    for (std::size_t i = 0; i < a.pixels().size(); ++i) {
        Pixel& pixel = picture.pixels()[i];
        const int apart = distance(pixel, b.pixels()[i]);
        const auto grey =
            static_cast<std::uint8_t>(image::multiply_bytes((pixel.r + pixel.g + pixel.b) / 9, pixel.a));
        pixel = apart > tolerance ? Pixel{255, static_cast<std::uint8_t>(apart), 0, 255}
                                  : Pixel{grey, grey, grey, 255};
    }
    return picture;
}

} // namespace diorama

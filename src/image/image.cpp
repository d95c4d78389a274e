#include <diorama/image/image.hpp>

#include "image/size_limit.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace diorama {

using namespace internal;

void image::check_size(Size size) {
    if (size.empty()) {
        throw Error(fmt::format("a picture of {} x {} pixels has no area", size.width, size.height));
    }
    if (size.width > limits::picture_side || size.height > limits::picture_side) {
        throw Error(fmt::format("a picture of {} x {} pixels is past the limit of {} pixels a side",
                                size.width, size.height, limits::picture_side));
    }
}

Image::Image(Size size, Pixel fill) : size_(size) {
    image::check_size(size);
    pixels_.assign(static_cast<std::size_t>(size.area()), fill);
}

Image::Image(Size size, std::span<const std::uint8_t> rgba) : Image(size) {
    if (rgba.size() != pixels().size_bytes()) {
        throw Error(fmt::format("a picture of {} x {} pixels takes {} bytes, but {} were given", size.width,
                                size.height, pixels().size_bytes(), rgba.size()));
    }
    std::memcpy(static_cast<void*>(pixels_.data()), rgba.data(), rgba.size());
}

Image Image::crop(const PixelRect& part) const {
    if (!part.fits(size_)) {
        throw Error(fmt::format("the part [{}, {}, {}, {}] leaves the picture [0, 0, {}, {}]", part.x, part.y,
                                part.width, part.height, size_.width, size_.height));
    }
    Image result(part.size());
    for (int y = 0; y < part.height; ++y) {
        std::copy_n(&(*this)(part.x, part.y + y), part.width, &result(0, y));
    }
    return result;
}

} // namespace diorama

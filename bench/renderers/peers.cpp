#include "renderers/peers.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::bench {

void enter_software_peers(Match& match, const PeerScene& scene) {
    enter_pixman(match, scene);
    enter_blend2d(match, scene);
    enter_sdl2(match, scene);
}

Argb::Argb(const Image& image, Alpha alpha, Color tint, int zoom)
    : Argb(Size{image.width() * zoom, image.height() * zoom}) {
    const auto byte = [](float value) { return static_cast<std::uint32_t>(std::lround(value * 255)); };
    auto word = words.begin();
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const Pixel texel = image(x / zoom, y / zoom);
            const Color color =
                Color(texel.r / 255.0, texel.g / 255.0, texel.b / 255.0, texel.a / 255.0) * tint;
            const float weight = alpha == Alpha::premultiplied ? color.a : 1;
            *word++ = byte(color.a) << 24 | byte(color.r * weight) << 16 | byte(color.g * weight) << 8 |
                      byte(color.b * weight);
        }
    }
}

Image Argb::opaque_image() const {
    Image image(size);
    std::transform(words.begin(), words.end(), image.pixels().begin(), [](std::uint32_t word) {
        return Pixel{static_cast<std::uint8_t>(word >> 16), static_cast<std::uint8_t>(word >> 8),
                     static_cast<std::uint8_t>(word), 255};
    });
    return image;
}

} // namespace diorama::bench

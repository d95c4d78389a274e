#include "sketch.hpp"

#include "dice.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace diorama::test {
namespace {

std::uint8_t byte(Dice& dice) {
    return static_cast<std::uint8_t>(dice.whole(0, 255));
}

} // namespace

Image sketch(std::initializer_list<std::string_view> rows) {
    constexpr std::string_view letters = "rgbmwk.";
    constexpr std::array pixels{red, green, blue, magenta, white, black, clear};
    return paint({static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size())},
                 [&](int x, int y) { return pixels.at(letters.find(rows.begin()[y].at(x))); });
}

Image paint(Size size, const std::function<Pixel(int x, int y)>& pixel_at) {
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image(x, y) = pixel_at(x, y);
        }
    }
    return image;
}

Image confetti(Size size, int seed) {
    Dice dice(seed);
    return paint(size, [&](int, int) { return Pixel{byte(dice), byte(dice), byte(dice), 255}; });
}

Image lace(Size size, int seed) {
    Image image = confetti(size, seed);
    Dice dice(seed + 1000);
    for (Pixel& pixel : image.pixels()) {
        pixel.a = dice.among<std::uint8_t>({0, 255, byte(dice)});
    }
    return image;
}

Image blob(Size size, int seed) {
    const Image colors = confetti(size, seed);
    return paint(size, [&](int x, int y) {
        const double r = length(Vec2(2 * x + 1, 2 * y + 1) / size.vec() - Vec2(1, 1));
        Pixel pixel = colors(x, y);
        pixel.a = static_cast<std::uint8_t>(std::clamp((1 - r) * 6, 0.0, 1.0) * 255);
        return pixel;
    });
}

Image enlarged(const Image& image, int times) {
    return paint({image.width() * times, image.height() * times},
                 [&](int x, int y) { return image(x / times, y / times); });
}

Image flipped_x(const Image& image) {
    return paint(image.size(), [&](int x, int y) { return image(image.width() - 1 - x, y); });
}

Image flipped_y(const Image& image) {
    return paint(image.size(), [&](int x, int y) { return image(x, image.height() - 1 - y); });
}

Image turned_clockwise(const Image& image, int quarters) {
    Image turned = image;
    for (int i = 0; i < quarters; ++i) {
        turned = paint({turned.height(), turned.width()},
                       [&](int x, int y) { return turned(y, turned.height() - 1 - x); });
    }
    return turned;
}

Image pasted(Image canvas, const Image& patch, int left, int top) {
    const PixelRect part =
        intersection({left, top, patch.width(), patch.height()}, {0, 0, canvas.width(), canvas.height()});
    for (int y = part.y; y < part.bottom(); ++y) {
        for (int x = part.x; x < part.right(); ++x) {
            canvas(x, y) = patch(x - left, y - top);
        }
    }
    return canvas;
}

Image filled(Image canvas, const PixelRect& part, Pixel pixel) {
    return part.empty() ? canvas : pasted(std::move(canvas), Image(part.size(), pixel), part.x, part.y);
}

PixelRect extent_of(const Image& image, Pixel pixel) {
    int left = image.width();
    int top = image.height();
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const Pixel p = image(x, y);
            if (std::max({std::abs(p.r - pixel.r), std::abs(p.g - pixel.g), std::abs(p.b - pixel.b),
                          std::abs(p.a - pixel.a)}) <= 2) {
                left = std::min(left, x);
                top = std::min(top, y);
                right = std::max(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return right == 0 ? PixelRect{} : PixelRect{left, top, right - left, bottom - top};
}

} // namespace diorama::test

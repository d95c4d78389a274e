#include "content/text/distance_field.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::internal::content {
namespace {

/// The most samples along a side of one pixel.
constexpr int most_samples = 8;

/// The two texels on either side of a coordinate, and the share of the second.
struct Tap {
    int first = 0;
    int second = 0;
    double weight = 0;
    bool inside = false;
};

/// One axis of a picture's samples. Sample i is at `from + (i + 0.5) * step` texels into the frame.
std::vector<Tap> taps(int count, double from, double step, int frame_start, int frame_size) {
    std::vector<Tap> result(count);
    for (int i = 0; i < count; ++i) {
        const double at = from + (i + 0.5) * step;
        const double between = std::clamp(at - 0.5, 0.0, frame_size - 1.0);
        const auto first = static_cast<int>(between);
        result[i] = {frame_start + first, frame_start + std::min(first + 1, frame_size - 1), between - first,
                     at >= 0 && at < frame_size};
    }
    return result;
}

/// From -0.5 far outside to 0.5 far inside. Channels are mixed before the median, which keeps corners sharp.
double distance(const Image& page, GlyphEncoding encoding, const Tap& x, const Tap& y) {
    const auto mixed = [&](std::uint8_t Pixel::* channel) {
        const auto along = [&](int row) {
            return page(x.first, row).*channel * (1 - x.weight) + page(x.second, row).*channel * x.weight;
        };
        return (along(y.first) * (1 - y.weight) + along(y.second) * y.weight) / 255 - 0.5;
    };
    if (encoding == GlyphEncoding::distance) {
        return mixed(&Pixel::a);
    }
    const double red = mixed(&Pixel::r);
    const double green = mixed(&Pixel::g);
    return std::clamp(mixed(&Pixel::b), std::min(red, green), std::max(red, green));
}

} // namespace

GlyphPicture rasterise_distances(const BitmapFont& font, const BitmapGlyph& glyph, const Rect& bounds,
                                 double scale, double shift) {
    const Rect pixels(bounds.min() * scale + Vec2(shift, 0), bounds.size() * scale);
    GlyphPicture result = picture_around(pixels);
    Image& image = result.image;

    // A stroke thinner than a pixel would fall between single samples.
    const auto samples = static_cast<int>(std::clamp<double>(std::ceil(1 / scale), 1, most_samples));
    const double steepness = std::max(1.0, font.distance_range * scale * samples);
    const Vec2 from = (result.corner - pixels.min()) / scale;
    const double step = 1 / (scale * samples);
    const std::vector<Tap> columns =
        taps(image.width() * samples, from.x, step, glyph.frame.x, glyph.frame.width);
    const std::vector<Tap> rows =
        taps(image.height() * samples, from.y, step, glyph.frame.y, glyph.frame.height);

    const auto coverage = [&](const Tap& x, const Tap& y) {
        return x.inside && y.inside
                   ? std::clamp(distance(font.pages[glyph.page], font.encoding, x, y) * steepness + 0.5, 0.0,
                                1.0)
                   : 0.0;
    };
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            double sum = 0;
            for (const Tap& row : std::span(rows).subspan(static_cast<std::size_t>(y) * samples, samples)) {
                for (int i = 0; i < samples; ++i) {
                    sum += coverage(columns[x * samples + i], row);
                }
            }
            image(x, y) = {255, 255, 255,
                           static_cast<std::uint8_t>(std::lround(sum * 255 / (samples * samples)))};
        }
    }
    return result;
}

} // namespace diorama::internal::content

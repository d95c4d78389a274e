#include "image/palette.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <unordered_map>

namespace diorama::internal::image {
namespace {

constexpr std::size_t palette_size = 256;

/// Rounds of moving each entry to the mean of the colours that are nearest to it.
constexpr int refinements = 2;

/// An opaque colour that is in the picture.
struct Shade {
    std::array<std::uint8_t, 3> rgb;
    std::uint8_t index = 0;
    std::uint32_t count = 0;
};

/// The sums from which a set of colours' mean and spread follow.
struct Moments {
    double count = 0;
    std::array<double, 3> sum{};

    void add(const Shade& shade) {
        count += shade.count;
        for (std::size_t i = 0; i < 3; ++i) {
            sum[i] += static_cast<double>(shade.count) * shade.rgb[i];
        }
    }

    void add(const Moments& other, double sign) {
        count += sign * other.count;
        for (std::size_t i = 0; i < 3; ++i) {
            sum[i] += sign * other.sum[i];
        }
    }

    /// The squared error about the mean is the sum of the squares, which no cut changes, less this.
    [[nodiscard]] double explained() const {
        return (sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2]) / count;
    }

    [[nodiscard]] Pixel mean() const {
        const auto part = [&](std::size_t i) {
            return static_cast<std::uint8_t>((2 * sum[i] + count) / (2 * count));
        };
        return {part(0), part(1), part(2), 255};
    }
};

/// Colours that will share an entry, and the cut across them that would remove the most error.
struct Box {
    std::span<Shade*> shades;
    Moments whole;
    double gain = 0;
    std::size_t channel = 0;
    std::size_t last_below = 0;

    explicit Box(std::span<Shade*> members) : shades(members) {
        std::array<std::array<Moments, 256>, 3> levels{};
        for (const Shade* shade : shades) {
            whole.add(*shade);
            for (std::size_t i = 0; i < 3; ++i) {
                levels[i][shade->rgb[i]].add(*shade);
            }
        }
        for (std::size_t i = 0; i < 3; ++i) {
            try_cuts(i, levels[i]);
        }
    }

    void try_cuts(std::size_t across, std::span<const Moments> levels) {
        Moments below;
        Moments above = whole;
        for (std::size_t level = 0; level < levels.size() && levels[level].count < above.count; ++level) {
            below.add(levels[level], 1);
            above.add(levels[level], -1);
            const double removed =
                levels[level].count == 0 ? 0 : below.explained() + above.explained() - whole.explained();
            if (removed > gain) {
                gain = removed;
                channel = across;
                last_below = level;
            }
        }
    }
};

std::vector<Pixel> cut_into_boxes(std::span<Shade*> shades, std::size_t count) {
    std::vector<Box> boxes{Box(shades)};
    while (boxes.size() < count) {
        Box& best = *std::ranges::max_element(boxes, {}, &Box::gain);
        if (best.gain == 0) {
            break;
        }
        const auto above = std::ranges::partition(
            best.shades, [&](const Shade* shade) { return shade->rgb[best.channel] <= best.last_below; });
        best = Box(best.shades.first(best.shades.size() - above.size()));
        boxes.emplace_back(above);
    }
    std::vector<Pixel> palette(boxes.size());
    std::ranges::transform(boxes, palette.begin(), [](const Box& box) { return box.whole.mean(); });
    return palette;
}

/// The palette is in order of green, so the search goes outward until green alone is too far.
std::uint8_t nearest(std::span<const Pixel> palette, const Shade& shade) {
    const auto [r, g, b] = shade.rgb;
    const std::ptrdiff_t start = std::ranges::lower_bound(palette, g, {}, &Pixel::g) - palette.begin();
    std::ptrdiff_t best = 0;
    int least = std::numeric_limits<int>::max();
    const auto square = [](int value) { return value * value; };
    for (const int way : {1, -1}) {
        for (std::ptrdiff_t i = way > 0 ? start : start - 1;
             i >= 0 && i < std::ssize(palette) && square(palette[i].g - g) < least; i += way) {
            const int distance =
                square(palette[i].r - r) + square(palette[i].g - g) + square(palette[i].b - b);
            best = distance < least ? i : best;
            least = std::min(least, distance);
        }
    }
    return static_cast<std::uint8_t>(best);
}

/// Chooses a palette, with room left for clear, and gives each shade its index.
std::vector<Pixel> approximate(std::span<Shade*> shades) {
    std::vector<Pixel> palette = cut_into_boxes(shades, palette_size - 1);
    for (int round = 0;; ++round) {
        std::ranges::stable_sort(palette, {}, &Pixel::g);
        std::vector<Moments> members(palette.size());
        for (Shade* shade : shades) {
            shade->index = nearest(palette, *shade);
            members[shade->index].add(*shade);
        }
        if (round == refinements) {
            return palette;
        }
        for (std::size_t i = 0; i < palette.size(); ++i) {
            palette[i] = members[i].count > 0 ? members[i].mean() : palette[i];
        }
    }
}

/// Calls `visit(pixel, length)` for each run of equal pixels, until it returns false.
template <class Visit>
bool each_run(std::span<const Pixel> pixels, Visit visit) {
    for (auto run = pixels.begin(); run != pixels.end();) {
        const auto end = std::find_if(run, pixels.end(), [&](Pixel pixel) { return pixel != *run; });
        if (!visit(*run, static_cast<std::uint32_t>(end - run))) {
            return false;
        }
        run = end;
    }
    return true;
}

std::uint32_t key(Pixel pixel) {
    return std::bit_cast<std::uint32_t>(pixel);
}

} // namespace

bool fits_a_palette(std::span<const Pixel> pixels) {
    std::unordered_map<std::uint32_t, Shade> seen;
    return each_run(pixels, [&](Pixel pixel, std::uint32_t /*length*/) {
        seen.try_emplace(key(pixel));
        return seen.size() <= palette_size;
    });
}

Indexed index_colors(std::span<const Pixel> pixels) {
    std::unordered_map<std::uint32_t, Shade> seen;
    std::vector<Shade*> opaque;
    each_run(pixels, [&](Pixel pixel, std::uint32_t length) {
        const auto [place, added] = seen.try_emplace(key(pixel), Shade{{pixel.r, pixel.g, pixel.b}});
        place->second.count += length;
        if (added && pixel.a != 0) {
            opaque.push_back(&place->second);
        }
        return true;
    });
    Indexed result{.exact = seen.size() <= palette_size};
    if (result.exact) {
        for (Shade* shade : opaque) {
            shade->index = static_cast<std::uint8_t>(result.palette.size());
            result.palette.push_back({shade->rgb[0], shade->rgb[1], shade->rgb[2], 255});
        }
    } else {
        result.palette = approximate(opaque);
    }
    if (result.palette.size() < palette_size) {
        seen[key({})].index = static_cast<std::uint8_t>(result.palette.size());
        result.palette.emplace_back();
    }
    result.indices.reserve(pixels.size());
    each_run(pixels, [&](Pixel pixel, std::uint32_t length) {
        result.indices.insert(result.indices.end(), length, seen[key(pixel)].index);
        return true;
    });
    return result;
}

} // namespace diorama::internal::image

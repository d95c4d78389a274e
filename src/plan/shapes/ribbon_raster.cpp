#include "plan/shapes/ribbon_raster.hpp"

#include "image/premultiply.hpp"
#include "plan/rounding.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::internal::plan {
namespace {

/// A sliver's colour and uv change evenly, so it spans no more than one group of this many columns.
constexpr int sliver_columns = 8;

/// No part is negative, or more than the alpha.
std::uint32_t color_of(Shade shade) {
    const Channels bytes = __builtin_convertvector(shade + 0.5F, Channels);
    return image::from_channels([&](int i) { return std::min(bytes[i], bytes[3]); });
}

/// How much of a colour goes to a pixel that it covers some of, and that has some alpha already.
float share_of(Shade color, float coverage, float alpha) {
    return color[3] <= alpha ? 0 : alpha == 0 ? coverage : std::min(coverage, 1 - alpha / color[3]);
}

/// Reads the whole frame of a texture.
class TexelReader {
public:
    TexelReader(const Texture& texture, const draw::Look& look) : texture_(texture), look_(look) {}

    [[nodiscard]] Shade at(float u, float v, Sampling sampling) const {
        const bool linear = sampling != Sampling::nearest;
        const Taps across = taps(look_.x, texture_.wrap_x, u, linear);
        const Taps down = taps(look_.y, Wrap::clamp, v, linear);
        const auto along_row = [&](int y) {
            const std::uint32_t* row = texture_.picture->row(y);
            const Shade first = shade_of(row[across.first]);
            return linear ? first + (shade_of(row[across.second]) - first) * across.weight : first;
        };
        const Shade upper = along_row(down.first);
        return linear ? upper + (along_row(down.second) - upper) * down.weight : upper;
    }

private:
    struct Taps {
        int first;
        int second;
        float weight;
    };

    static Taps taps(const draw::FrameAxis& axis, Wrap wrap, float fraction, bool linear) {
        constexpr float farthest = 1 << 22;
        const float at = std::min(
            farthest, std::max(-farthest, fraction * static_cast<float>(axis.size) - (linear ? 0.5F : 0)));
        const int whole = static_cast<int>(at) - (at < static_cast<float>(static_cast<int>(at)) ? 1 : 0);
        const auto texel = [&](int index) {
            if (wrap != Wrap::clamp) {
                const int cycle = wrap == Wrap::mirror ? 2 * axis.size : axis.size;
                index = (index % cycle + cycle) % cycle;
                index = index < axis.size ? index : cycle - 1 - index;
            }
            return axis.offset + std::clamp(index, axis.first, axis.last);
        };
        return {texel(whole), texel(whole + 1), at - static_cast<float>(whole)};
    }

    const Texture& texture_;
    const draw::Look& look_;
};

} // namespace

/// Goes round one end of a segment, from the side that normal_of(outward) points to. `shorter` is the length
/// of this segment or of its neighbour's, and the neighbour goes round the other half of the join.
void RibbonRaster::trace_end(End& end, const End* neighbour, double shorter, bool first) {
    const Vec2 at = end.point->position;
    const double half_width = end.point->width / 2;
    const Vec2 normal = normal_of(end.outward);
    const Vec2 onward = neighbour != nullptr ? -neighbour->outward : end.outward;
    const double sine = cross(end.outward, onward);
    const double bend = 1 + dot(end.outward, onward);
    if (sine == 0 && bend > 1) {
        tracer_.add(at + normal * half_width);
        tracer_.add(at - normal * half_width);
        return;
    }
    const double side = sine > 0 || (sine == 0 && first) ? 1 : -1;
    const Vec2 outer = bend < 1 ? unit(end.outward - onward) : normal_of(unit(end.outward + onward)) * -side;
    // Where the two inner edges meet within both segments, the segments share a border and do not overlap.
    const bool mitred = neighbour != nullptr && neighbour->point == end.point && bend > 0.25 &&
                        2 * half_width * std::abs(sine) <= shorter * bend;
    if (mitred) {
        end.border = (end.outward + onward) / bend;
    }
    const Vec2 inner = at + normal_of(end.border) * (side * half_width);
    const Arc join{at, {half_width, half_width}};
    if (side > 0) {
        tracer_.add(inner);
        tracer_.add(at);
        tracer_.add(join, outer, -normal);
    } else {
        tracer_.add(join, normal, outer);
        tracer_.add(at);
        tracer_.add(inner);
    }
}

PixelRect RibbonRaster::begin(std::span<const RibbonPoint> points, std::uint32_t tint, const Placement& place,
                              Size canvas) {
    tint_ = shade_of(tint);
    down_ = place.y_up ? -1 : 1;
    back_.emplace(place);
    segments_.clear();
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 along = points[i].position - points[i - 1].position;
        if (std::isnormal(dot(along, along))) {
            const Vec2 forward = unit(along);
            segments_.push_back({{&points[i - 1], -forward, -forward}, {&points[i], forward, forward}});
        }
    }
    const auto length_of = [](const Segment& segment) {
        return dot(segment.to.point->position - segment.from.point->position, segment.to.outward);
    };
    tracer_.begin(place, canvas);
    for (std::size_t i = 0; i < segments_.size(); ++i) {
        Segment& segment = segments_[i];
        const Segment& before = segments_[i > 0 ? i - 1 : i];
        const Segment& after = segments_[i + 1 < segments_.size() ? i + 1 : i];
        trace_end(segment.from, &before != &segment ? &before.to : nullptr,
                  std::min(length_of(segment), length_of(before)), true);
        trace_end(segment.to, &after != &segment ? &after.from : nullptr,
                  std::min(length_of(segment), length_of(after)), false);
        tracer_.close(static_cast<int>(i));
    }
    return tracer_.box();
}

[[gnu::always_inline]] inline RibbonRaster::Sample RibbonRaster::sample(const Segment& segment, Vec2 point,
                                                                        bool with_uv) const {
    const RibbonPoint& from = *segment.from.point;
    const RibbonPoint& to = *segment.to.point;
    const double gone = std::max(0.0, dot(from.position - point, segment.from.border));
    const double left = std::max(0.0, dot(to.position - point, segment.to.border));
    const double share = gone < draw::Bounds::endless && gone > 0 ? gone / (gone + left) : 0;
    const auto start = std::bit_cast<Shade>(from.color);
    Shade color = start + (std::bit_cast<Shade>(to.color) - start) * static_cast<float>(share);
    const float alpha = color[3];
    color[3] = 1;
    Sample result{color * alpha * tint_, 0, 0};
    if (with_uv) {
        const Vec2 offset = point - from.position;
        const double beyond =
            std::max({0.0, dot(offset, segment.from.outward), dot(point - to.position, segment.to.outward)});
        const double aside = cross(segment.to.outward, offset);
        // Round the outside of a join, v goes by the distance from its point.
        const double away =
            beyond > 0 ? std::copysign(std::sqrt(aside * aside + beyond * beyond), aside) : aside;
        const double v = 0.5 + down_ * away / (from.width + (to.width - from.width) * share);
        constexpr double inset = 0x1p-16; // So that no wrap shows at the edges.
        result.u = static_cast<float>(std::clamp(from.u + (to.u - from.u) * share, -1e9, 1e9));
        result.v = static_cast<float>(std::min(1 - inset, std::max(inset, v)));
    }
    return result;
}

/// Calls visit(segment, left, right) for each segment that may cover those columns of a window, and then what
/// that returns with (x, y, the pixel's centre in the ribbon's coordinates, its coverage) for each pixel.
template <class Visit>
void RibbonRaster::for_each_pixel(const PixelRect& window, Visit&& visit) {
    const Unprojection back = *back_;
    for (const Ring& ring : tracer_.rings()) {
        const PixelRect part = intersection(ring.box, window);
        if (part.empty()) {
            continue;
        }
        cells_.begin(part);
        cells_.add(ring, tracer_.points(ring), Channels{1, 0, 0, 0});
        const int left = cells_.next_column(part.x, true);
        int right = left;
        for (int x = right; x < part.right(); x = cells_.next_column(right, true)) {
            right = cells_.next_column(x, false);
        }
        if (left >= right) {
            continue;
        }
        const auto paint_pixel = visit(segments_[ring.role], left, right);
        for (int y = part.y; y < part.bottom(); ++y) {
            Channels* change = cells_.at(left, y);
            std::int32_t area = 0;
            for (int x = left; x < right; ++x) {
                area += std::exchange(*change++, Channels{})[0];
                if (area > 0) {
                    paint_pixel(x, y, back(Vec2(x + 0.5, y + 0.5)),
                                static_cast<float>(std::min(area, fine_steps)) / fine_steps);
                }
            }
        }
    }
}

void RibbonRaster::Colors::write(int left, int right, std::uint32_t* out, std::ptrdiff_t pitch) {
    for (int row = 0; row < window_.height; ++row) {
        Shade* colors = at(left, window_.y + row);
        for (int x = 0; x < right - left; x += pixel_group) {
            const auto next = [&](int i) {
                return __builtin_convertvector(
                    (std::exchange(colors[x + i], Shade{}) + 0.5F) * float{fine_steps}, Channels);
            };
            write_colors({next(0), next(1), next(2), next(3)}, out + row * pitch + x);
        }
    }
}

[[gnu::flatten]] Strip& RibbonRaster::paint(const PixelRect& window, const Texture& texture,
                                            const draw::Look& look) {
    const TexelReader texels(texture, look);
    const bool textured = look.texture != 0;
    colors_.begin(window);
    for_each_pixel(window, [&](const Segment& segment, int left, int right) {
        colors_.touch(left, right);
        const Sampling sampling = textured && minified(segment, look) ? texture.min : texture.mag;
        return [&, sampling](int x, int y, Vec2 point, float coverage) {
            Sample here = sample(segment, point, textured);
            if (textured) {
                here.color *= texels.at(here.u, here.v, sampling) * (1.0F / 255);
            }
            Shade& color = *colors_.at(x, y);
            color += here.color * share_of(here.color, coverage, color[3]);
        };
    });
    return colors_;
}

void RibbonRaster::paint(const PixelRect& window, Slivers& slivers) {
    const std::span<Mapped> pixels = room(mapped_, static_cast<std::size_t>(window.size().area()));
    int first = window.right();
    int end = window.x;
    for_each_pixel(window, [&](const Segment& segment, int left, int right) {
        first = std::min(first, left);
        end = std::max(end, right);
        return [&](int x, int y, Vec2 point, float coverage) {
            const Sample here = sample(segment, point, true);
            Mapped& pixel = pixels[(y - window.y) * window.width + (x - window.x)];
            const float share = share_of(here.color, coverage, pixel.sample.color[3]);
            const Shade color = pixel.sample.color + here.color * share;
            if (share > pixel.most) {
                pixel = {here, share, &segment};
            }
            pixel.sample.color = color;
            pixel.owner = share > 0 && share < 1 ? nullptr : pixel.owner;
        };
    });
    for (int y = window.y; y < window.bottom() && first < end; ++y) {
        const std::span<Mapped> row =
            pixels.subspan((y - window.y) * window.width + (first - window.x), end - first);
        add_slivers(y, first, row, slivers);
        std::ranges::fill(row, Mapped());
    }
}

void RibbonRaster::add_slivers(int y, int left, std::span<const Mapped> row, Slivers& slivers) {
    // Whether the last pixel goes on as the first two began, within a level and a small part of the texture.
    const auto in_line = [](std::span<const Mapped> pixels) {
        const auto miss = [&](auto value) {
            const auto start = pixels[0].sample.*value;
            return pixels.back().sample.*value - start -
                   (pixels[1].sample.*value - start) * static_cast<float>(pixels.size() - 1);
        };
        const Shade squares = miss(&Sample::color) * miss(&Sample::color);
        return squares[0] + squares[1] + squares[2] + squares[3] < 1 &&
               std::abs(miss(&Sample::u)) + std::abs(miss(&Sample::v)) < 1.0F / 256;
    };
    for (int first = 0, end = 1; first < std::ssize(row); first = end++) {
        if (row[first].most < 0) {
            continue;
        }
        while (end < std::ssize(row) && (left + end) % sliver_columns != 0 && row[end].owner != nullptr &&
               row[end].owner == row[first].owner && in_line(row.subspan(first, end + 1 - first))) {
            ++end;
        }
        const std::span<draw::MeshVertex> corners = slivers.add(y, left + first, left + end, 0);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Sample& sample = row[i < 2 ? first : end - 1].sample;
            corners[i] = {corners[i].x, corners[i].y, sample.u, sample.v, color_of(sample.color)};
        }
    }
}

bool RibbonRaster::minified(const Segment& segment, const draw::Look& look) const {
    const RibbonPoint& from = *segment.from.point;
    const RibbonPoint& to = *segment.to.point;
    const Vec2 across = normal_of(segment.to.outward) * std::max(from.width, to.width);
    const auto shrinks = [&](double texels, Vec2 step) {
        return texels * texels > minified_beyond * tracer_.square_in_pixels(from.position, step);
    };
    return shrinks((to.u - from.u) * look.x.size, to.position - from.position) ||
           shrinks(look.y.size, across);
}

} // namespace diorama::internal::plan

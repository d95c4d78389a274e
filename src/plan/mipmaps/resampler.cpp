#include "plan/mipmaps/resampler.hpp"

#include "plan/mipmaps/level.hpp"
#include "plan/room.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace diorama::internal::plan {
namespace {

/// The coarser level is enlarged a little more steeply than linearly. That makes up for its being filtered
/// again when it is drawn, so the last step of blur is as sharp as the level that follows it.
constexpr double steepness = 1.25;

/// Calls visit(texel, weight) for the two of `from` texels around the centre of one of `to`.
template <class Visit>
void interpolate(int texel, int to, int from, double slope, bool repeats, Visit visit) {
    const double at = (texel + 0.5) * from / to - 0.5;
    const auto first = static_cast<int>(std::floor(at));
    const double share = std::clamp((at - first - 0.5) * slope + 0.5, 0.0, 1.0);
    const auto held = [&](int index) {
        return repeats ? (index + from) % from : std::clamp(index, 0, from - 1);
    };
    visit(held(first), 1 - share);
    visit(held(first + 1), share);
}

} // namespace

template <class Add>
void Resampler::Taps::make(const draw::FrameAxis& frame, int size, Add add) {
    frame_ = frame;
    taps_.clear();
    starts_.assign(1, 0);
    for (int texel = 0; texel < size; ++texel) {
        add(texel);
        starts_.push_back(taps_.size());
    }
}

void Resampler::Taps::add(int texel, double weight) {
    const int index = frame_.offset + std::clamp(texel, frame_.first, frame_.last);
    const std::span<Tap> recent = std::span(taps_).last(std::min(taps_.size() - starts_.back(), rows_kept));
    if (const auto same = std::ranges::find(recent, index, &Tap::index); same != recent.end()) {
        same->weight += static_cast<float>(weight);
    } else if (weight > 0) {
        taps_.push_back({index, static_cast<float>(weight)});
    }
}

/// Adds what lies under one texel, when the frame is cut into `size` of them.
void Resampler::Taps::add_mean(int texel, int size, double weight) {
    const std::int64_t from = std::int64_t{texel} * frame_.size;
    const std::int64_t to = from + frame_.size;
    for (std::int64_t under = from / size; under * size < to; ++under) {
        const std::int64_t overlap = std::min(to, (under + 1) * size) - std::max(from, under * size);
        add(static_cast<int>(under), weight * static_cast<double>(overlap) / frame_.size);
    }
}

void Resampler::Taps::average(const draw::FrameAxis& frame, int size) {
    make(frame, size, [&](int texel) { add_mean(texel, size, 1); });
}

void Resampler::Taps::soften(const draw::FrameAxis& frame, Softening how, int size) {
    const int coarse = halved(frame.size);
    const double blur = static_cast<double>(how.blur) / blur_steps;
    const auto add_softened = [&](int texel, double weight) {
        add(texel, weight * (1 - blur));
        interpolate(texel, frame.size, coarse, steepness, how.repeats,
                    [&](int near, double share) { add_mean(near, coarse, weight * blur * share); });
    };
    make(frame, size, [&](int texel) { interpolate(texel, size, frame.size, 1, how.repeats, add_softened); });
}

void Resampler::average(const FrameTexels& frame, draw::Picture& out) {
    across_.average(frame.x, out.size().width);
    down_.average(frame.y, out.size().height);
    run(frame, out);
}

void Resampler::soften(const FrameTexels& frame, Softening across, Softening down, draw::Picture& out) {
    across_.soften(frame.x, across, out.size().width);
    down_.soften(frame.y, down, out.size().height);
    run(frame, out);
}

/// A row of the source's picture, at the result's width.
const Shade* Resampler::filtered_row(const FrameTexels& frame, int y, int width) {
    Shade* row = &rows_[y % rows_kept * width];
    if (std::exchange(row_numbers_[y % rows_kept], y) == y) {
        return row;
    }
    const int left = frame.x.offset + frame.x.first;
    const std::uint32_t* texels = frame.first_row + y * frame.pitch + left;
    const std::span<Shade> source = room(source_, frame.x.last - frame.x.first + 1);
    std::transform(texels, texels + source.size(), source.begin(),
                   [](std::uint32_t texel) { return shade_of(texel); });
    for (int x = 0; x < width; ++x) {
        Shade sum{};
        for (const auto [index, weight] : across_.of(x)) {
            sum += source[index - left] * weight;
        }
        row[x] = sum;
    }
    return row;
}

void Resampler::run(const FrameTexels& frame, draw::Picture& out) {
    const auto [width, height] = out.size();
    const std::span<Shade> sums = room(sums_, in_whole_groups(width));
    room(rows_, rows_kept * width);
    row_numbers_.fill(-1);
    std::ranges::fill(sums, Shade{});
    for (int y = 0; y < height; ++y) {
        for (const auto [index, weight] : down_.of(y)) {
            const Shade* row = filtered_row(frame, index, width);
            for (int x = 0; x < width; ++x) {
                sums[x] += row[x] * weight;
            }
        }
        // The last group runs on into the next row, or into the slack.
        for (int x = 0; x < width; x += pixel_group) {
            const auto take = [&](int i) {
                return __builtin_convertvector((std::exchange(sums[x + i], Shade{}) + 0.5F) * 0x1p16F,
                                               Channels);
            };
            write_colors({take(0), take(1), take(2), take(3)}, out.row(y) + x);
        }
    }
    out.changed({0, 0, width, height});
}

} // namespace diorama::internal::plan

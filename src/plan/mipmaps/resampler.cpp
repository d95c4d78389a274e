#include "plan/mipmaps/resampler.hpp"

#include "plan/mipmaps/level.hpp"
#include "plan/room.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace diorama::plan {
namespace {

using Rgba [[gnu::vector_size(16)]] = float;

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
const float* Resampler::filtered_row(const FrameTexels& frame, int y, int width) {
    float* row = &rows_[y % rows_kept * 4 * width];
    if (std::exchange(row_numbers_[y % rows_kept], y) == y) {
        return row;
    }
    const int left = frame.x.offset + frame.x.first;
    const std::span<float> source = room(source_, std::size_t{4} * (frame.x.last - frame.x.first + 1));
    std::copy_n(reinterpret_cast<const std::uint8_t*>(frame.first_row + y * frame.pitch + left),
                source.size(), source.begin());
    for (int x = 0; x < width; ++x) {
        Rgba sum{};
        for (const auto [index, weight] : across_.of(x)) {
            Rgba texel;
            std::memcpy(&texel, &source[std::size_t{4} * (index - left)], sizeof texel);
            sum += texel * weight;
        }
        std::memcpy(row + std::ptrdiff_t{4} * x, &sum, sizeof sum);
    }
    return row;
}

void Resampler::run(const FrameTexels& frame, draw::Picture& out) {
    const auto [width, height] = out.size();
    const std::span<float> sums = room(sums_, std::size_t{4} * width);
    room(rows_, rows_kept * sums.size());
    row_numbers_.fill(-1);
    for (int y = 0; y < height; ++y) {
        std::ranges::fill(sums, 0.5F);
        for (const auto [index, weight] : down_.of(y)) {
            const float* row = filtered_row(frame, index, width);
            for (std::size_t i = 0; i < sums.size(); ++i) {
                sums[i] += row[i] * weight;
            }
        }
        // No weight is negative, so no colour can come to more than its alpha.
        std::ranges::transform(sums, reinterpret_cast<std::uint8_t*>(out.row(y)), [](float sum) {
            return static_cast<std::uint8_t>(std::min(static_cast<int>(sum), 255));
        });
    }
    out.changed({0, 0, width, height});
}

} // namespace diorama::plan

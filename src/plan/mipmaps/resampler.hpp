#pragma once

#include "draw/picture.hpp"
#include "draw/records.hpp"
#include "plan/channels.hpp"

#include <array>
#include <span>
#include <vector>

namespace diorama::internal::plan {

/// A frame of premultiplied texels. Nothing outside it is read.
struct FrameTexels {
    const std::uint32_t* first_row = nullptr;
    std::ptrdiff_t pitch = 0;
    draw::FrameAxis x;
    draw::FrameAxis y;
};

/// How far to mix one axis toward its next level; see Level.
struct Softening {
    int blur = 0;
    bool repeats = false; ///< The texel after the last is the first.
};

/// Fills pictures with frames at other sizes. It only adds and multiplies floats, in a fixed order, so every
/// machine gets the same bytes.
class Resampler {
public:
    /// Each texel is the mean of the area of the frame that it covers.
    void average(const FrameTexels& frame, draw::Picture& out);

    /// `out` is as large as the frame, or larger.
    void soften(const FrameTexels& frame, Softening across, Softening down, draw::Picture& out);

private:
    /// For each texel along one axis of the result, the source's texels that make it.
    class Taps {
    public:
        struct Tap {
            int index; ///< In the source's picture.
            float weight;
        };

        void average(const draw::FrameAxis& frame, int size);
        void soften(const draw::FrameAxis& frame, Softening how, int size);

        [[nodiscard]] std::span<const Tap> of(int texel) const {
            return {&taps_[starts_[texel]], starts_[texel + 1] - starts_[texel]};
        }

    private:
        template <class Add>
        void make(const draw::FrameAxis& frame, int size, Add add);
        void add(int texel, double weight);
        void add_mean(int texel, int size, double weight);

        draw::FrameAxis frame_;
        std::vector<Tap> taps_;
        std::vector<std::size_t> starts_;
    };

    /// More than the rows that a softened row is made of.
    static constexpr std::size_t rows_kept = 8;

    void run(const FrameTexels& frame, draw::Picture& out);
    const Shade* filtered_row(const FrameTexels& frame, int y, int width);

    Taps across_;
    Taps down_;
    std::vector<Shade> source_;
    std::vector<Shade> rows_;
    std::vector<Shade> sums_;
    std::array<int, rows_kept> row_numbers_{};
};

} // namespace diorama::internal::plan

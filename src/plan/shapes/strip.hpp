#pragma once

#include "plan/channels.hpp"
#include "plan/room.hpp"
#include "plan/shapes/tracer.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace diorama::internal::plan {

static_assert(fine_steps == 1 << 16, "as write_colors() counts");

/// Some rows of the canvas, part of the way to being colours. They are read once, from the left.
class Strip {
public:
    static constexpr int most_rows = 64;

    [[nodiscard]] const PixelRect& window() const { return window_; }

    /// The first column from `x` on that was touched, or that was not; the window's right if there is none.
    /// No row changes colour in an untouched column.
    [[nodiscard]] int next_column(int x, bool touched) const {
        const std::uint8_t* from = touched_.data() + (x - window_.x);
        const void* found = std::memchr(from, touched ? 1 : 0, window_.right() - x);
        return found != nullptr ? x + static_cast<int>(static_cast<const std::uint8_t*>(found) - from)
                                : window_.right();
    }

    /// Writes the premultiplied colours of some columns, rounded up to whole groups.
    virtual void write(int left, int right, std::uint32_t* out, std::ptrdiff_t pitch) = 0;

    /// The colour of a row in the untouched columns that follow those written.
    [[nodiscard]] virtual std::uint32_t color_after(int y) const = 0;

protected:
    ~Strip() = default;

    // NOLINTBEGIN(readability-identifier-naming): as private as can be while derived classes fill them
    PixelRect window_;
    std::vector<std::uint8_t> touched_; ///< By column.
    // NOLINTEND(readability-identifier-naming)
};

/// Visits the windows that a box is worked out in, from the top down.
template <class Visit>
void for_each_strip(const PixelRect& box, Visit&& visit) {
    constexpr int wide_rows = 16;
    const int rows = box.width <= Strip::most_rows ? Strip::most_rows : wide_rows;
    for (int y = box.y; y < box.bottom(); y += rows) {
        visit(PixelRect{box.x, y, box.width, std::min(rows, box.bottom() - y)});
    }
}

/// A Strip that keeps a value for each pixel. Reading a value must leave `Value{}` in its place.
template <class Value>
class StripOf : public Strip {
public:
    /// The last window's touched columns must all have been read.
    void begin(const PixelRect& window) {
        window_ = window;
        pitch_ = window.width + pixel_group;
        room(values_, static_cast<std::size_t>(pitch_ * window.height));
        std::ranges::fill(room(touched_, window.width), 0);
    }

    /// Notes that the columns from `left` up to `right` are about to be changed.
    void touch(int left, int right) { std::memset(&touched_[left - window_.x], 1, right - left); }

    Value* at(int x, int y) { return &values_[(y - window_.y) * pitch_ + (x - window_.x)]; }

protected:
    ~StripOf() = default;

private:
    std::ptrdiff_t pitch_ = 0;
    std::vector<Value> values_;
};

} // namespace diorama::internal::plan

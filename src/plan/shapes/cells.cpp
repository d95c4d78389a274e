#include "plan/shapes/cells.hpp"

namespace diorama::internal::plan {
namespace {

/// For a value that is 0 or more.
std::int32_t nearest_whole(double value) {
    return static_cast<std::int32_t>(value + 0.5); // NOLINT(bugprone-incorrect-roundings)
}

} // namespace

void Cells::begin(const PixelRect& window) {
    StripOf::begin(window);
    dithered_ = false;
    std::fill_n(sums_.begin(), window.height, Channels{} + fine_steps / 2);
}

/// An edge that is beside the window touches the nearest column.
inline void Cells::touch_between(double from, double to) {
    const int left = std::clamp(static_cast<int>(std::min(from, to)), window_.x, window_.right() - 1);
    touch(left, std::clamp(static_cast<int>(std::max(from, to)) + 2, left + 1, window_.right()));
}

inline void Cells::add_piece(int y, double from, double to, double height, Channels weight) {
    const int left = window_.x;
    const int right = window_.right();
    Channels* row = at(left, y);
    const double start = std::min(from, to);
    const double end = std::max(from, to);
    const double middle = (from + to) / 2;
    const double steps = height * fine_steps;
    const auto first = static_cast<int>(start);
    const auto last = static_cast<int>(end);
    std::int32_t before = 0;
    const auto note = [&](int x, std::int32_t area) {
        row[x - left] += weight * (area - before);
        before = area;
    };
    int x = std::max(first, left);
    if (first == last && x == first && x < right) {
        note(x, nearest_whole(steps * (x + 1 - middle)));
        ++x;
    } else if (x <= last && x < right) {
        // The area between the edge and an upright line, for each unit of the edge's height.
        const auto swept = [&, spread = 0.5 / (end - start)](double line) {
            const double within = std::min(std::max(line, start), end) - start;
            return within * within * spread + std::max(line - end, 0.0);
        };
        for (double passed = swept(x); x <= last && x < right; ++x) {
            const double reached = swept(x + 1);
            note(x, nearest_whole(steps * (reached - std::exchange(passed, reached))));
        }
    }
    if (x < right) {
        note(x, static_cast<std::int32_t>(steps));
    }
}

void Cells::dither(std::span<const Vec2> points) {
    dithered_ = true;
    // Along a level edge the colour would otherwise be taken as even.
    Vec2 previous = points.back();
    for (const Vec2 point : points) {
        if (point.y == previous.y && point.y >= window_.y && point.y < window_.bottom()) {
            touch_between(previous.x, point.x);
        }
        previous = point;
    }
}

void Cells::add_edge(int y, double from, double to, double height, Channels weight) {
    touch_between(from, to);
    add_piece(y, from, to, height, weight);
}

[[gnu::flatten]] void Cells::add(const Ring& ring, std::span<const Vec2> points, Channels weight) {
    const double top = window_.y;
    const double bottom = window_.bottom();
    // A narrow window is not worth dividing.
    const bool narrow = window_.width <= most_rows;
    if (narrow) {
        touch(window_.x, window_.right());
    }
    const Vec2* previous = &points.back();
    for (const Vec2& point : points) {
        const bool down = point.y > previous->y;
        const Vec2& upper = down ? *previous : point;
        const Vec2& lower = down ? point : *previous;
        previous = &point;
        double y = std::max(upper.y, top);
        const double end = std::min(lower.y, bottom);
        if (y >= end) {
            continue;
        }
        const Channels change = down == (ring.sign > 0) ? weight : -weight;
        const double slope = (lower.x - upper.x) / (lower.y - upper.y);
        const auto x_at = [&](double level) { return std::max(0.0, upper.x + (level - upper.y) * slope); };
        double x = x_at(y);
        if (!narrow) {
            touch_between(x, x_at(end));
        }
        for (auto row = static_cast<int>(y); y < end; ++row) {
            const double next_y = std::min<double>(row + 1, end);
            const double next_x = x_at(next_y);
            add_piece(row, x, next_x, next_y - y, change);
            x = next_x;
            y = next_y;
        }
    }
}

void Cells::write(int left, int right, std::uint32_t* out, std::ptrdiff_t pitch) {
    if (!dithered_) {
        write(left, right, out, pitch, [](int, int) { return 0; });
        return;
    }
    // Steps of 0.755 and 0.618 of a level spread evenly along a row, a column or a diagonal.
    write(left, right, out, pitch, [](unsigned x, unsigned y) {
        return static_cast<int>((x * 49471 + y * 40503) % fine_steps) - fine_steps / 2;
    });
}

template <class Nudge>
void Cells::write(int left, int right, std::uint32_t* out, std::ptrdiff_t pitch, Nudge nudge) {
    for (int row = 0; row < window_.height; ++row) {
        Channels* changes = at(left, window_.y + row);
        Channels sum = sums_[row];
        for (int x = 0; x < right - left; x += pixel_group) {
            const auto next = [&](int i) {
                sum += std::exchange(changes[x + i], Channels{});
                return sum + nudge(left + x + i, window_.y + row);
            };
            write_colors({next(0), next(1), next(2), next(3)}, out + row * pitch + x);
        }
        sums_[row] = sum;
    }
}

std::uint32_t Cells::color_after(int y) const {
    std::array<std::uint32_t, pixel_group> colors{};
    write_colors({sums_[y - window_.y]}, colors.data());
    return colors[0];
}

} // namespace diorama::internal::plan

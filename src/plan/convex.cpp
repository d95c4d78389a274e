#include "plan/convex.hpp"

#include <cmath>

namespace diorama::internal::plan {

void ConvexPixels::keep(const HalfPlane& half, double slack) {
    // A hair to the right of the centre and below it, so that rounding cannot settle a tie; and by unequal
    // amounts, so that diagonals make no ties of their own.
    constexpr Vec2 sampled{0.5 + 1.0 / 512, 0.5 + 1.0 / 613};
    const auto [a, b] = half.normal;
    const double c = half.at(sampled) + slack * (std::abs(a) + std::abs(b));
    if (empty() || !std::isfinite(a + b + c) || (a == 0 && b == 0 && c <= 0)) {
        bottom_ = top_;
    } else if (std::abs(a) > std::abs(b) * 1e-9) {
        const Line line{-b / a, -c / a};
        const double least = std::min(line.at(top_), line.at(bottom_ - 1));
        const double most = std::max(line.at(top_), line.at(bottom_ - 1));
        if (a > 0 ? !(least < right_) : !(most > left_)) {
            bottom_ = top_;
        } else if (a > 0 ? most > left_ : least < right_) {
            Lines& side = a > 0 ? lefts_ : rights_;
            side.lines[side.count++] = line;
        }
    } else if (b != 0) {
        (b > 0 ? top_ : bottom_) = round_up(std::clamp<double>(-c / b, top_, bottom_));
    }
}

bool ConvexPixels::trim() {
    double from = top_;
    double to = bottom_;
    const auto meet = [&](const Line& left, const Line& right) {
        const double widening = right.slope - left.slope;
        const double width = right.start - left.start + 1e-3;
        if (widening > 0) {
            from = std::max(from, -width / widening - 1);
        } else if (widening < 0) {
            to = std::min(to, -width / widening + 1);
        } else if (width < 0) {
            to = from;
        }
    };
    for (int i = 0; i < lefts_.count; ++i) {
        meet(lefts_.lines[i], {0, static_cast<double>(right_)});
        for (int j = 0; j < rights_.count; ++j) {
            meet(lefts_.lines[i], rights_.lines[j]);
        }
    }
    for (int j = 0; j < rights_.count; ++j) {
        meet({0, static_cast<double>(left_)}, rights_.lines[j]);
    }
    if (from < to) {
        top_ = round_up(from);
        bottom_ = round_up(to);
    } else {
        bottom_ = top_;
    }
    return !empty();
}

std::pair<int, int> ConvexPixels::columns(int from, int to) const {
    const int first = std::max(from, top_);
    const int last = std::min(to, bottom_) - 1;
    double left = left_;
    double right = right_;
    for (int i = 0; i < lefts_.count; ++i) {
        left = std::max(left, std::min(lefts_.lines[i].at(first), lefts_.lines[i].at(last)));
    }
    for (int i = 0; i < rights_.count; ++i) {
        right = std::min(right, std::max(rights_.lines[i].at(first), rights_.lines[i].at(last)));
    }
    return first <= last && left < right ? std::pair(round_up(left), round_up(right)) : std::pair(0, 0);
}

} // namespace diorama::internal::plan

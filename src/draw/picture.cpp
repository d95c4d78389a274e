#include "draw/picture.hpp"

#include <algorithm>
#include <atomic>

namespace diorama::internal::draw {
namespace {

int bit_columns(int width) {
    return (width + 63) / 64;
}

PixelRect around(const PixelRect& a, const PixelRect& b) {
    if (a.empty()) {
        return b;
    }
    const int left = std::min(a.x, b.x);
    const int top = std::min(a.y, b.y);
    return {left, top, std::max(a.right(), b.right()) - left, std::max(a.bottom(), b.bottom()) - top};
}

/// A bit for each of 64 texels whose `part` is `value`. Compilers make the inner loop vector code.
std::uint64_t bits_where(const std::uint32_t* texels, std::uint32_t part, std::uint32_t value) {
    static constexpr auto lane_bits = [] {
        std::array<std::uint32_t, 32> bits{};
        for (std::size_t i = 0; i < bits.size(); ++i) {
            bits[i] = 1U << i;
        }
        return bits;
    }();
    const auto half = [&](const std::uint32_t* from) {
        std::uint32_t bits = 0;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < lane_bits.size(); ++i) {
            bits |= lane_bits[i] & -static_cast<std::uint32_t>((from[i] & part) == value);
        }
        return std::uint64_t{bits};
    };
    return half(texels) | half(texels + lane_bits.size()) << 32;
}

} // namespace

std::uint64_t new_identity() {
    static std::atomic<std::uint64_t> last{0};
    return ++last;
}

Picture::Picture(Size size)
    : size_(size), texels_(offset(size.height) + slack),
      ink_(bit_offset(bit_columns(size.width)) + bit_slack), solid_(ink_.size()) {}

void Picture::changed(const PixelRect& part) {
    classify(part);
    history_[++version_ % history_.size()] = part;
}

PixelRect Picture::changes_since(std::uint64_t version) const {
    if (version > version_ || version_ - version > history_.size()) {
        return {0, 0, size_.width, size_.height};
    }
    PixelRect all;
    while (version < version_) {
        all = around(all, history_[++version % history_.size()]);
    }
    return all;
}

void Picture::catch_up(const Picture& newer) {
    const PixelRect part = newer.changes_since(version_);
    for (int y = part.y; y < part.bottom(); ++y) {
        std::copy_n(newer.row(y) + part.x, part.width, row(y) + part.x);
    }
    classify(part);
    version_ = newer.version_;
    history_ = newer.history_;
}

void Picture::classify(const PixelRect& part) {
    std::uint64_t any_solid = 0;
    for (int y = part.y; y < part.bottom(); ++y) {
        for (int column = part.x / 64; column < bit_columns(part.right()); ++column) {
            // The last word of a row reads on into the next, or into the slack.
            const std::uint32_t* texels = row(y) + column * 64;
            const std::uint64_t within = ~std::uint64_t{0} >> std::max(column * 64 + 64 - size_.width, 0);
            const std::uint64_t ink = within & ~bits_where(texels, 0xffffffff, 0);
            const std::uint64_t solid = within & bits_where(texels, 0xff000000, 0xff000000);
            ink_[bit_offset(column) + y] = ink;
            solid_[bit_offset(column) + y] = solid;
            any_solid |= solid;
        }
    }
    has_solid_ = has_solid_ || any_solid != 0;
}

} // namespace diorama::internal::draw

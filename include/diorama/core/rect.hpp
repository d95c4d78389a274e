#pragma once

#include <diorama/core/vec.hpp>

#include <cstdint>

namespace diorama {

/// A size in whole pixels, texels or cells.
struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] constexpr std::int64_t area() const { return std::int64_t{width} * height; }
    [[nodiscard]] constexpr Vec2 vec() const { return {width, height}; }

    friend constexpr bool operator==(Size, Size) = default;
};

/// A rectangle of whole pixels, texels or cells, from the top-left.
struct PixelRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr int right() const { return x + width; }
    [[nodiscard]] constexpr int bottom() const { return y + height; }
    [[nodiscard]] constexpr Size size() const { return {width, height}; }
    [[nodiscard]] constexpr bool empty() const { return size().empty(); }

    /// Whether this has an area and lies wholly in a picture of that size.
    [[nodiscard]] constexpr bool fits(Size picture) const {
        return x >= 0 && y >= 0 && !empty() && width <= picture.width - x && height <= picture.height - y;
    }

    friend constexpr bool operator==(const PixelRect&, const PixelRect&) = default;
};

/// What both cover; empty when they are apart.
[[nodiscard]] constexpr PixelRect intersection(const PixelRect& a, const PixelRect& b) {
    const int left = a.x > b.x ? a.x : b.x;
    const int top = a.y > b.y ? a.y : b.y;
    const int right = a.right() < b.right() ? a.right() : b.right();
    const int bottom = a.bottom() < b.bottom() ? a.bottom() : b.bottom();
    return right > left && bottom > top ? PixelRect{left, top, right - left, bottom - top} : PixelRect{};
}

/// A rectangle from its corner of least x and y.
struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    constexpr Rect() = default;
    constexpr Rect(Vec2 corner, Vec2 extent) : x(corner.x), y(corner.y), width(extent.x), height(extent.y) {}
    constexpr Rect(Number auto left, Number auto top, Number auto across, Number auto down)
        : Rect(Vec2(left, top), Vec2(across, down)) {}
    constexpr explicit Rect(const PixelRect& pixels)
        : Rect(pixels.x, pixels.y, pixels.width, pixels.height) {}

    /// The corners. The brackets keep the macros of <windows.h> away.
    [[nodiscard]] constexpr Vec2(min)() const { return {x, y}; }
    [[nodiscard]] constexpr Vec2(max)() const { return {x + width, y + height}; }
    [[nodiscard]] constexpr Vec2 size() const { return {width, height}; }
    [[nodiscard]] constexpr Vec2 center() const { return Vec2(x, y) + size() / 2; }

    /// The edges of least x and y count and the other two do not, as for pixels.
    [[nodiscard]] constexpr bool contains(Vec2 point) const {
        return point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;
    }

    [[nodiscard]] constexpr bool overlaps(const Rect& other) const {
        return other.x < x + width && x < other.x + other.width && other.y < y + height &&
               y < other.y + other.height;
    }

    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

} // namespace diorama

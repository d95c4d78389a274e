#pragma once

#include "draw/bounds.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace diorama {
class Frame;
}

namespace diorama::internal::draw {

struct FrameData;

/// Copies of a few sprites, as the arrays that vector code writes. They fit the first-level cache.
struct Stamps {
    static constexpr std::size_t capacity = 256;

    std::array<double, capacity> x, y;
    std::array<float, capacity> axis_x, axis_y; ///< Where the sprite's +x goes: a turn and a scale.
    std::array<std::int32_t, capacity> color;   ///< Premultiplied. It replaces the sprite's.
    std::array<std::int32_t, capacity> kind;    ///< A negative one is left out.
    std::size_t count = 0;
};

/// The fastest way into a frame: copies of plain, upright sprites of one style, which sort as one thing.
class Stamper {
public:
    /// Stamps are placed by `place`, and sort at `anchor`. `kinds` is scratch, kept for its capacity.
    Stamper(Frame& frame, const Affine& place, Vec3 anchor, std::vector<Quad>& kinds);

    /// Throws Error as Frame::draw() does.
    void add_kind(const Sprite& sprite);

    /// Whether stamps of at most this scale, with their positions in `centres`, might be seen.
    [[nodiscard]] bool might_show(const Bounds& centres, double scale) const;

    /// Leaves out any whose numbers are not finite.
    void add(const Stamps& stamps);

private:
    Frame& frame_;
    FrameData& data_;
    Affine place_;
    Vec3 anchor_;
    std::vector<Quad>& kinds_;
    double reach_ = 0; ///< The farthest that a kind goes from its position.
    std::optional<std::uint32_t> style_;
};

} // namespace diorama::internal::draw

#pragma once

#include "plan/shapes/strip.hpp"

namespace diorama::internal::plan {

/// In pixels. Along a line that is thinner than this, rounding each pixel the same way would change its
/// weight by more than a hundredth.
inline constexpr double faint_width = 0.5;

/// Works out the exact area that outlines cover in each pixel. An edge adds a weight to all that is on its
/// right, and only the pixels that it passes through note the change. The sums are whole numbers,
/// `fine_steps` times the weight for a whole pixel, so a pixel gets the same one in any window that holds it.
class Cells final : public StripOf<Channels> {
public:
    void begin(const PixelRect& window);

    /// Makes this window round up or down by a pattern that is fixed to the canvas, so that a faint ring's
    /// fractions of a level add up. It must be called for each ring.
    void dither(std::span<const Vec2> points);

    /// Adds `weight` to all that is inside a ring that does not cross itself.
    void add(const Ring& ring, std::span<const Vec2> points, Channels weight);

    /// Adds the part of an edge that is in one row, where it is `height` high and runs between two x.
    void add_edge(int y, double from, double to, double height, Channels weight);

    /// These take the weights to be premultiplied colours.
    void write(int left, int right, std::uint32_t* out, std::ptrdiff_t pitch) override;
    [[nodiscard]] std::uint32_t color_after(int y) const override;

private:
    void add_piece(int y, double from, double to, double height, Channels weight);
    void touch_between(double from, double to);
    template <class Nudge>
    void write(int left, int right, std::uint32_t* out, std::ptrdiff_t pitch, Nudge nudge);

    bool dithered_ = false;
    std::array<Channels, most_rows> sums_{}; ///< Of each row so far, and half a level to round with.
};

} // namespace diorama::internal::plan

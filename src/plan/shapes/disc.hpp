#pragma once

#include "draw/shape_records.hpp"
#include "plan/shapes/overlay.hpp"

#include <optional>

namespace diorama::internal::plan {

/// The short cut for a small circle that is still round on the canvas: each pixel's coverage comes from its
/// distance to the centre, four at a time, with no outline to trace.
class Disc {
public:
    /// None for any other shape, and for one that is too tight a curve or too thin.
    static std::optional<Disc> of(const draw::ShapeDraw& shape, const Placement& place);

    /// In pixels.
    [[nodiscard]] double radius() const { return radius_; }
    [[nodiscard]] double stroke() const { return stroke_; }

    /// The pixels that it touches.
    [[nodiscard]] PixelRect box(Vec2 centre) const;

    /// Writes the premultiplied colours of its box, with each row rounded up to whole groups.
    void write(Vec2 centre, const Overlay::Inks& inks, std::uint32_t* out, std::ptrdiff_t pitch) const;

private:
    double radius_ = 0;
    double stroke_ = 0;
};

} // namespace diorama::internal::plan

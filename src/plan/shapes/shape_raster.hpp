#pragma once

#include "draw/shape_records.hpp"
#include "plan/shapes/overlay.hpp"

namespace diorama::internal::plan {

Overlay::Inks inks_of(const draw::ShapeDraw& shape, std::uint32_t tint);

/// Whether it is a line that is thinner than `faint_width`.
bool is_faint(const draw::ShapeDraw& shape, const Placement& place);

/// Works out a shape's pixels on a canvas.
class ShapeRaster {
public:
    /// Returns the pixels that it may touch. `tint` multiplies its colours.
    PixelRect begin(const draw::ShapeDraw& shape, std::span<const Vec2> points, std::uint32_t tint,
                    const Placement& place, Size canvas);

    /// The pixels of a window, which must all be read. Windows must come from the top down.
    Strip& paint(const PixelRect& window);

private:
    void trace_box(const draw::ShapeDraw& shape);
    void trace_path(const draw::ShapeDraw& shape, std::span<const Vec2> points);

    Tracer tracer_;
    Overlay::Inks inks_{};
    bool tangled_ = false; ///< Its rings may cross.
    bool faint_ = false;
    Overlay overlay_;
    Cells cells_;
};

} // namespace diorama::internal::plan

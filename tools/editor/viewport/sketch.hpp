#pragma once

#include "viewport/projector.hpp"

#include <imgui.h>

#include <span>

namespace diorama::editor {

/// Lines and marks over a picture, in its own pixels. Widths and radii are in logical pixels.
class Sketch {
public:
    /// `area` is where the picture is in the current window.
    Sketch(const Rect& area, double scale);
    ~Sketch();
    Sketch(const Sketch&) = delete;
    Sketch& operator=(const Sketch&) = delete;

    [[nodiscard]] Vec2 size() const { return area_.size(); }
    [[nodiscard]] double scale() const { return scale_; }

    /// Whether something small at a pixel would be seen.
    [[nodiscard]] bool shows(Vec2 pixel) const;

    void line(Vec2 from, Vec2 to, ImU32 color, double width = 1);
    void loop(std::span<const Vec2> pixels, ImU32 color, double width = 1);

    /// These two leave out what is behind the camera.
    void line(const Projector& projector, Vec3 from, Vec3 to, ImU32 color);
    void loop(const Projector& projector, const Affine& place, std::span<const Vec2> points, ImU32 color);

    void fill(const Rect& rect, ImU32 color);
    void fill_triangle(Vec2 a, Vec2 b, Vec2 c, ImU32 color);
    void disc(Vec2 centre, double radius, ImU32 color);
    void ring(Vec2 centre, double radius, ImU32 color, double width = 1);

    /// On a dark plate, to be read over any picture.
    void label(Vec2 corner, const char* text, ImU32 color);

private:
    [[nodiscard]] ImVec2 at(Vec2 pixel) const;

    ImDrawList& list_;
    Rect area_;
    double scale_;
};

} // namespace diorama::editor

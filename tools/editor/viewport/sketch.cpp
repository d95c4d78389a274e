#include "viewport/sketch.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::editor {

Sketch::Sketch(const Rect& area, double scale)
    : list_(*ImGui::GetWindowDrawList()), area_(area), scale_(scale) {
    list_.PushClipRect(at({}), at(area.size()), true);
}

Sketch::~Sketch() {
    list_.PopClipRect();
}

ImVec2 Sketch::at(Vec2 pixel) const {
    return {static_cast<float>(area_.x + pixel.x), static_cast<float>(area_.y + pixel.y)};
}

bool Sketch::shows(Vec2 pixel) const {
    const Vec2 margin = Vec2(100, 100) * scale_;
    return Rect(-margin, size() + margin * 2).contains(pixel);
}

void Sketch::line(Vec2 from, Vec2 to, ImU32 color, double width) {
    // Cut to the picture while still in doubles, since at a high zoom its ends are too far off for floats.
    const Vec2 run = to - from;
    double first = 0;
    double last = 1;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        const double near_edge = -4 - from.*axis;
        const double far_edge = size().*axis + 4 - from.*axis;
        if (run.*axis != 0) {
            first = std::max(first, std::min(near_edge / run.*axis, far_edge / run.*axis));
            last = std::min(last, std::max(near_edge / run.*axis, far_edge / run.*axis));
        } else if (near_edge > 0 || far_edge < 0) {
            return;
        }
    }
    if (!(first < last)) {
        return;
    }
    const Vec2 a = from + run * first;
    const Vec2 b = from + run * last;
    const double pixels = std::max(std::round(width * scale_), 1.0);
    if (std::abs(a.x - b.x) < 0.01 || std::abs(a.y - b.y) < 0.01) {
        // An upright line is sharper, and quicker, as a rectangle on whole pixels.
        const auto snapped = [&](double x, double y) {
            return Vec2(std::floor(x - pixels / 2 + 0.51), std::floor(y - pixels / 2 + 0.51));
        };
        list_.AddRectFilled(at(snapped(std::min(a.x, b.x), std::min(a.y, b.y))),
                            at(snapped(std::max(a.x, b.x), std::max(a.y, b.y)) + Vec2(pixels, pixels)),
                            color);
    } else {
        list_.AddLine(at(a - Vec2(0.5, 0.5)), at(b - Vec2(0.5, 0.5)), color, static_cast<float>(pixels));
    }
}

void Sketch::loop(std::span<const Vec2> pixels, ImU32 color, double width) {
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        line(pixels[i], pixels[(i + 1) % pixels.size()], color, width);
    }
}

void Sketch::line(const Projector& projector, Vec3 from, Vec3 to, ImU32 color) {
    auto start = projector.to_screen(from);
    auto end = projector.to_screen(to);
    if (!start) {
        std::swap(from, to);
        std::swap(start, end);
    }
    if (start && !end) {
        // Closes in on where it passes behind the camera.
        end = start;
        for (int halvings = 0; halvings < 16; ++halvings) {
            const Vec3 middle = (from + to) * 0.5;
            const auto seen = projector.to_screen(middle);
            (seen ? from : to) = middle;
            end = seen ? seen : end;
        }
    }
    if (start) {
        line(*start, *end, color);
    }
}

void Sketch::loop(const Projector& projector, const Affine& place, std::span<const Vec2> points,
                  ImU32 color) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        line(projector, place.apply(points[i]), place.apply(points[(i + 1) % points.size()]), color);
    }
}

void Sketch::fill(const Rect& rect, ImU32 color) {
    list_.AddRectFilled(at(rect.min()), at(rect.max()), color);
}

void Sketch::fill_triangle(Vec2 a, Vec2 b, Vec2 c, ImU32 color) {
    // ImGui softens the edges outward only for one winding.
    const bool clockwise = cross(b - a, c - a) > 0;
    list_.AddTriangleFilled(at(a), at(clockwise ? b : c), at(clockwise ? c : b), color);
}

void Sketch::disc(Vec2 centre, double radius, ImU32 color) {
    if (shows(centre)) {
        list_.AddCircleFilled(at(centre), static_cast<float>(radius * scale_), color);
    }
}

void Sketch::ring(Vec2 centre, double radius, ImU32 color, double width) {
    if (shows(centre)) {
        list_.AddCircle(at(centre), static_cast<float>(radius * scale_), color, 0,
                        static_cast<float>(width * scale_));
    }
}

void Sketch::label(Vec2 corner, const char* text, ImU32 color) {
    const ImVec2 extent = ImGui::CalcTextSize(text);
    const Vec2 margin = Vec2(5, 2) * scale_;
    fill({corner, Vec2(extent.x, extent.y) + margin * 2}, IM_COL32(20, 22, 26, 200));
    list_.AddText(at(corner + margin), color, text);
}

} // namespace diorama::editor

#include "draw/stamps.hpp"

#include "draw/checks.hpp"
#include "draw/frame_data.hpp"
#include "draw/growth.hpp"

#include <algorithm>

namespace diorama::internal::draw {

Stamper::Stamper(Frame& frame, const Affine& place, Vec3 anchor, std::vector<Quad>& kinds)
    : frame_(frame), data_(FrameData::of(frame)), place_(place), anchor_(anchor), kinds_(kinds) {
    require_finite("the transform", place);
    require_finite("the position", anchor);
    kinds_.clear();
}

void Stamper::add_kind(const Sprite& sprite) {
    frame_.draw(sprite);
    const Quad kind = data_.recorder.quads.back();
    data_.recorder.quads.pop_back();
    kinds_.push_back(kind);
    const Look& look = data_.recorder.looks[kind.look];
    const float growth = data_.recorder.growth(kind.style);
    const Bounds box = bounds(kind, growth > 0 ? grown(kind, look, growth) : look, false);
    reach_ = std::max(reach_, length({std::max(-box.min.x, box.max.x), std::max(-box.min.y, box.max.y)}));
}

bool Stamper::might_show(const Bounds& centres, double scale) const {
    // Frame::visible() answers for the frame's own cameras, and under perspective only at a height of 0.
    const bool raised = place_.position.z != 0 &&
                        std::ranges::count(data_.stack, Projection::perspective, &Camera::projection) != 0;
    if (raised || std::ranges::count(data_.passes.targets, nullptr, &TargetDraw::frame) != 0) {
        return true;
    }
    // An untextured kind grows by units, however small its stamps are.
    const Vec2 reach = Vec2(1, 1) * (reach_ * std::max(scale, 1.0));
    const Bounds box = Bounds{centres.min - reach, centres.max + reach}.through(place_);
    // Under pixel art, a pixel of the grid whose centre is just out of view may still show.
    const Vec2 margin(2, 2);
    const Rect area(box.min - margin, box.max - box.min + margin * 2);
    return !std::isfinite(area.width + area.height) ||
           frame_.visible(area, data_.recorder.styles[kinds_.front().style].style);
}

void Stamper::add(const Stamps& stamps) {
    Recorder& recorder = data_.recorder;
    if (!style_) {
        style_ = static_cast<std::uint32_t>(recorder.styles.size());
        recorder.styles.push_back(recorder.styles[kinds_.front().style]);
        recorder.styles.back().anchor = anchor_;
    }
    const std::uint32_t style = *style_;
    const Affine place = place_;
    const bool placed = place.x_axis != Vec2(1, 0) || place.y_axis != Vec2(0, 1);
    for (std::size_t i = 0; i < stamps.count; ++i) {
        Vec2 at(stamps.x[i], stamps.y[i]);
        Vec2 across(stamps.axis_x[i], stamps.axis_y[i]);
        Vec2 down(-across.y, across.x);
        if (placed) {
            at = place.apply_offset(at);
            across = place.apply_offset(across);
            down = place.apply_offset(down);
        }
        const Quad& kind = kinds_[std::max(stamps.kind[i], 0)];
        at += place.position.xy();
        across *= kind.x_axis[0];
        down *= kind.y_axis[1];
        constexpr double vast = 1e38;
        if (stamps.kind[i] < 0 ||
            !(std::abs(at.x) + std::abs(at.y) + dot(across, across) + dot(down, down) < vast)) {
            continue;
        }
        // Filled in place: a temporary would be written in pieces and read back whole, which stalls.
        Quad& quad = recorder.quads.emplace_back(kind);
        quad.x = at.x;
        quad.y = at.y;
        quad.z = place.position.z;
        quad.x_axis[0] = static_cast<float>(across.x);
        quad.x_axis[1] = static_cast<float>(across.y);
        quad.y_axis[0] = static_cast<float>(down.x);
        quad.y_axis[1] = static_cast<float>(down.y);
        quad.color = static_cast<std::uint32_t>(stamps.color[i]);
        quad.style = style;
    }
}

} // namespace diorama::internal::draw

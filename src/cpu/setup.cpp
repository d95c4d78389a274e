#include "cpu/setup.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::internal::cpu {
namespace {

using plan::Sampling;

/// The least change that the four roundings in Plane::at cannot undo, as a share of its largest term.
constexpr double float_error = 0x1p-21;

/// How a value changes from pixel to pixel near a point, after the division.
Vec2 gradient(const Slope& value, const Slope& divisor, Vec2 at) {
    const double below = divisor.base + divisor.dx * at.x + divisor.dy * at.y;
    const double here = (value.base + value.dx * at.x + value.dy * at.y) / below;
    return Vec2(value.dx - here * divisor.dx, value.dy - here * divisor.dy) / below;
}

/// Takes whole periods, or for a clamped axis whole texels, off the coordinate, so that the floats stay
/// small.
void recentre(Slope& coordinate, const Slope& divisor, Vec2 middle, Axis& axis) {
    const double here = (coordinate.base + coordinate.dx * middle.x + coordinate.dy * middle.y) /
                        (divisor.base + divisor.dx * middle.x + divisor.dy * middle.y);
    if (!std::isfinite(here)) {
        return;
    }
    double shift = 0;
    if (axis.plain()) {
        const auto texels = static_cast<int>(std::clamp<double>(here, 0, axis.size));
        axis.offset += texels;
        shift = texels;
    } else {
        const double period = axis.period > 0 ? axis.period : 2.0 * axis.size;
        shift = std::floor(here / period) * period;
    }
    coordinate = {coordinate.base - shift * divisor.base, coordinate.dx - shift * divisor.dx,
                  coordinate.dy - shift * divisor.dy};
}

/// Nudges the coordinate so that a pixel centre on a texel boundary reads the texel to its right, or below.
/// A shader sees the coordinate itself, and rounds it twice more on the way to a texel.
void break_ties(Slope& coordinate, const Slope& divisor, Vec2 step, Size extent, const Axis& axis,
                bool for_shader) {
    const double leading = std::abs(step.x) > std::abs(step.y) * 1e-9 ? step.x : step.y;
    const Plane plane = coordinate.narrowed();
    const bool one_to_one = std::abs(plane.dx) + std::abs(plane.dy) == 1 && plane.dx * plane.dy == 0;
    if (!for_shader && one_to_one && axis.period == 0 && divisor.base == 1 && divisor.dx == 0 &&
        divisor.dy == 0) {
        // Every pixel is as far into its texel as the first, so all may as well be in the middle.
        coordinate.base = std::floor(coordinate.base + std::copysign(1e-6, leading)) + 0.5;
        return;
    }
    const double largest = std::abs(coordinate.base) + std::abs(coordinate.dx) * extent.width +
                           std::abs(coordinate.dy) * extent.height;
    const double reach = for_shader ? 2 * (largest + axis.before * std::abs(divisor.base)) : largest;
    coordinate.base += std::copysign(reach * float_error, leading);
}

Axis make_axis(const draw::FrameAxis& frame, Wrap wrap) {
    return {.offset = frame.offset,
            .first = frame.offset + frame.first,
            .last = frame.offset + frame.last,
            .size = frame.size,
            .wrap = frame.clamp || frame.period > 0 ? Wrap::clamp : wrap,
            .period = frame.period,
            .before = frame.before,
            .whole = frame.whole(),
            .bordered = frame.bordered};
}

} // namespace

Setup::Setup(const plan::Plan& plan, const plan::Run& run, std::span<const Texels> texels, Size canvas,
             const PixelRect& clip, bool flat, const shading::Binding* shader)
    : plan_(&plan), run_(&run), place_(&plan.placements[run.placement]), texels_(texels),
      canvas_{0, 0, canvas.width, canvas.height}, clip_(clip), flat_(flat), shader_(flat ? nullptr : shader) {
}

void Setup::use_maps_for(const plan::Batch* batch) {
    if (batch == nullptr || flat_) {
        return;
    }
    if (batch->paints == plan::Paints::color && batch->lighting != plan::none) {
        lighting_ = &plan_->light.lightings[batch->lighting];
    }
    mapped_ = lighting_ != nullptr || batch->paints == plan::Paints::normal ||
              batch->paints == plan::Paints::emission;
}

bool Setup::quad(const draw::Quad& quad, const draw::Look& look, Primitive& out) const {
    Outline outline;
    const std::array<plan::Corner, 4> corners = plan::corners(quad, look, *place_);
    if (!outline.trace(corners, canvas_, clip_, out)) {
        return false;
    }
    out.color = tinted(quad.color);
    out.shaded = false;
    const Vec3 u(look.u_left, look.u_right, look.u_left);
    const Vec3 v(look.v_top, look.v_top, look.v_bottom);
    add_texture(outline, look, u, v, out);
    out.maps = {};
    if (has_maps(look)) {
        add_maps(look, {corners[0], corners[1], corners[3]}, u, v, quad.facing, out);
    }
    add_depth(outline, place_->perspective ? plan::nearness(quad, *place_) : plan::Nearness(), out);
    return true;
}

bool Setup::triangle(std::size_t first_index, Primitive& out) const {
    const auto vertex = [&](int corner) -> const draw::MeshVertex& {
        return run_->vertices[run_->indices[first_index + corner]];
    };
    const auto at_corners = [&](auto&& value) {
        return Vec3(value(vertex(0)), value(vertex(1)), value(vertex(2)));
    };
    const auto corner = [&](int index) { return place_->project(vertex(index).x, vertex(index).y, run_->z); };
    Outline outline;
    const std::array corners{corner(0), corner(1), corner(2)};
    if (!outline.trace(corners, canvas_, clip_, out)) {
        return false;
    }
    out.color = tinted(vertex(0).color);
    out.shaded = !flat_ && (vertex(1).color != vertex(0).color || vertex(2).color != vertex(0).color);
    for (int i = 0; out.shaded && i < 4; ++i) {
        out.shade[i] =
            outline.interpolate(at_corners([&](const auto& v) { return image::channel(tinted(v.color), i); }))
                .narrowed();
    }
    const draw::Look& look = *run_->looks;
    const Vec3 across = at_corners([](const auto& v) { return v.u; }) * look.x.size;
    const Vec3 down = at_corners([](const auto& v) { return v.v; }) * look.y.size;
    add_texture(outline, look, across, down, out);
    out.maps = {};
    if (has_maps(look)) {
        add_maps(look, corners, across, down, Facing::plane, out);
    }
    add_depth(outline, place_->perspective ? plan::plane_nearness(*place_, run_->z) : plan::Nearness(), out);
    return true;
}

void Setup::add_texture(const Outline& outline, const draw::Look& look, Vec3 u, Vec3 v,
                        Primitive& out) const {
    const plan::Texture& texture = plan_->textures[look.texture];
    out.u = make_axis(look.x, texture.wrap_x);
    out.v = make_axis(look.y, texture.wrap_y);
    out.shader = shader_;
    if (shader_ != nullptr) {
        out.custom = run_->custom;
    } else if (flat_ || (look.texture == 0 && !out.u.has_gaps() && !out.v.has_gaps())) {
        out.texels = nullptr;
        return;
    }
    out.texels = &texels_[look.texture];
    const Slope& divisor = outline.divisor();
    const Vec2 middle = outline.extent().vec() / 2;
    Slope across = outline.interpolate(u);
    Slope down = outline.interpolate(v);
    const Vec2 du = gradient(across, divisor, middle);
    const Vec2 dv = gradient(down, divisor, middle);
    const bool minified =
        std::max(du.x * du.x + dv.x * dv.x, du.y * du.y + dv.y * dv.y) > plan::minified_beyond;
    out.sampling = minified ? texture.min : texture.mag;

    const auto finish = [&](Slope& coordinate, Vec2 step, Axis& axis) {
        if (shader_ == nullptr || axis.period > 0) {
            recentre(coordinate, divisor, middle, axis);
        }
        if (out.sampling == Sampling::nearest || axis.period > 0) {
            break_ties(coordinate, divisor, step, outline.extent(), axis, shader_ != nullptr);
        }
        axis.coordinate = coordinate.narrowed();
        axis.area_scale = out.sampling == Sampling::area ? static_cast<float>(1 / length(step)) : 1;
    };
    finish(across, du, out.u);
    finish(down, dv, out.v);
}

void Setup::add_maps(const draw::Look& look, const std::array<plan::Corner, 3>& corners, Vec3 u, Vec3 v,
                     Facing facing, Primitive& out) const {
    const plan::Texture& texture = plan_->textures[look.texture];
    if (texture.emission != plan::none) {
        out.maps.emission = &texels_[texture.emission];
    }
    if (texture.normal != plan::none) {
        out.maps.normal = &texels_[texture.normal];
        const bool lying = place_->perspective && facing == Facing::plane;
        out.maps.axes = plan::map_axes(corners, u, v, lying ? lighting_ : nullptr);
    }
}

void Setup::add_depth(const Outline& outline, const plan::Nearness& nearness, Primitive& out) const {
    out.perspective = place_->perspective;
    if (out.perspective) {
        out.divisor = outline.divisor().narrowed();
        out.nearness = plane_of(nearness);
        out.least_nearness = std::max(static_cast<float>(1 / place_->far), least_divisor);
        out.most_nearness = static_cast<float>(1 / place_->near);
        out.depth_bias = run_->depth_bias;
    }
}

} // namespace diorama::internal::cpu

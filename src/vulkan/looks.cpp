#include "vulkan/looks.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::internal::vulkan {
namespace {

bool may_wrap(const draw::FrameAxis& axis) {
    return !axis.clamp && !axis.bordered && axis.period <= 0;
}

double cycle_of(const draw::FrameAxis& axis, Wrap wrap) {
    return !may_wrap(axis) ? axis.period : wrap == Wrap::clamp ? 0.0 : 2.0 * axis.size;
}

bool leaves(const draw::FrameAxis& axis, double from, double to) {
    return std::min(from, to) < 0 || std::max(from, to) > axis.size;
}

template <class... Values>
std::array<float, sizeof...(Values)> floats(Values... values) {
    return {static_cast<float>(values)...};
}

/// The texel coordinates beyond which all is clear: left, top, right, bottom. Ink at a frame's edge is
/// clamped outward for ever.
std::array<float, 4> ink_edges(const draw::Look& look, const Ink& ink) {
    constexpr double endless = 1e30;
    const PixelRect all = readable(look);
    const PixelRect& in = ink.bounds;
    if (in.empty()) {
        return floats(all.x + 1, all.y + 1, all.x + 1, all.y + 1);
    }
    return floats(in.x > all.x ? in.x : -endless, in.y > all.y ? in.y : -endless,
                  in.right() < all.right() ? in.right() : endless,
                  in.bottom() < all.bottom() ? in.bottom() : endless);
}

} // namespace

void LookUse::add(const draw::Look& look, const Ink& ink) {
    const auto along = [&](const draw::FrameAxis& axis, double from, double to, double ink_from,
                           double ink_to) {
        const double low = std::min(from, to);
        const double high = std::max(from, to);
        const auto reaches_past = [&](double filter) {
            return std::clamp(low, ink_from - filter, ink_to + filter) < axis.first + filter ||
                   std::clamp(high, ink_from - filter, ink_to + filter) > axis.last + 1 - filter;
        };
        leaves_frame = leaves_frame || (may_wrap(axis) && leaves(axis, from, to));
        repeats = repeats || axis.period > 0;
        splits_texels = splits_texels || low == high || low != std::floor(low) || high != std::floor(high);
        passes_edge = passes_edge || reaches_past(0);
        nears_edge = nears_edge || low == high || reaches_past(0.5);
    };
    const auto [left, top, right, bottom] = ink_edges(look, ink);
    along(look.x, look.u_left, look.u_right, left, right);
    along(look.y, look.v_top, look.v_bottom, top, bottom);
    translucent = translucent || ink.solid_rows != readable(look);
    bordered = bordered || look.x.bordered || look.y.bordered;
}

Traits traits_of(const plan::Texture& texture, const LookUse& use, Fit fit) {
    const auto bit = [](plan::Sampling sampling) { return trait::nearest << static_cast<int>(sampling); };
    Traits sampling = bit(texture.min) | bit(texture.mag);
    if (fit != Fit::loose && !use.splits_texels) {
        sampling = fit == Fit::exact ? trait::nearest : bit(texture.mag);
    }
    const bool wrapping = texture.wrap_x != Wrap::clamp || texture.wrap_y != Wrap::clamp;
    const Traits always = (texture.alone ? trait::from_lone : trait::from_pages) | sampling |
                          (use.translucent ? trait::blends : 0) | (use.bordered ? trait::borders : 0);
    const Traits maps = (texture.normal != plan::none ? trait::normal_mapped : 0) |
                        (texture.emission != plan::none ? trait::emissive : 0);
    const bool stays_inside = sampling == trait::nearest
                                  ? fit != Fit::loose && !use.splits_texels && !use.passes_edge
                                  : sampling == trait::linear && !use.nears_edge;
    // A filter reaches half a texel beyond the frame.
    const bool wraps = wrapping && (use.leaves_frame || sampling != trait::nearest);
    if (stays_inside && !use.repeats && !(wrapping && use.leaves_frame)) {
        return always | maps;
    }
    return always | maps | trait::clamps | (wraps ? trait::wraps : 0) | (use.repeats ? trait::repeats : 0);
}

shader::Look to_shader(const draw::Look& look, const Ink& ink) {
    return {.uv = floats(look.u_left, look.v_top, look.u_right, look.v_bottom),
            .limits = floats(look.x.first, look.y.first, look.x.last, look.y.last),
            .ink = ink_edges(look, ink),
            .size = floats(look.x.size, look.y.size),
            .period = {look.x.period, look.y.period},
            .offset = floats(look.x.offset, look.y.offset),
            .before = floats(look.x.before, look.y.before),
            .whole = floats(look.x.whole(), look.y.whole()),
            .texture = look.texture,
            .modes_kept = 0x0fU | (may_wrap(look.x) ? 0x30U : 0) | (may_wrap(look.y) ? 0xc0U : 0) |
                          (look.x.bordered ? 0x100U : 0) | (look.y.bordered ? 0x200U : 0)};
}

shader::Extra extra_of(const plan::Run& run, std::uint32_t look) {
    return {.custom = floats(run.custom.x, run.custom.y, run.custom.z, run.custom.w),
            .mark = run.mark,
            .look = look};
}

bool cycles_down(const draw::Look& look, const plan::Texture& texture) {
    const bool filtered = texture.min != plan::Sampling::nearest || texture.mag != plan::Sampling::nearest;
    return cycle_of(look.y, texture.wrap_y) > 0 && (filtered || leaves(look.y, look.v_top, look.v_bottom));
}

Vec2 whole_cycles(const draw::Look& look, const plan::Texture& texture, Vec2 uv) {
    const auto along = [](const draw::FrameAxis& axis, Wrap wrap, double at) {
        const double cycle = cycle_of(axis, wrap);
        return cycle > 0 ? std::trunc(at / cycle) * cycle : 0;
    };
    return {along(look.x, texture.wrap_x, uv.x), along(look.y, texture.wrap_y, uv.y)};
}

Vec2 whole_texels(const draw::Look& look, const plan::Texture& texture, Vec2 uv) {
    const auto along = [](const draw::FrameAxis& axis, Wrap wrap, double at) {
        return cycle_of(axis, wrap) > 0 ? 0 : std::clamp<double>(std::round(at), 0, axis.size);
    };
    return {along(look.x, texture.wrap_x, uv.x), along(look.y, texture.wrap_y, uv.y)};
}

} // namespace diorama::internal::vulkan

#include "vulkan/looks.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::vulkan {
namespace {

bool may_wrap(const draw::FrameAxis& axis) {
    return !axis.clamp && axis.period <= 0;
}

template <class... Values>
std::array<float, sizeof...(Values)> floats(Values... values) {
    return {static_cast<float>(values)...};
}

} // namespace

void LookUse::add(const draw::Look& look) {
    const auto leaves = [](const draw::FrameAxis& axis, double from, double to) {
        return may_wrap(axis) && (std::min(from, to) < 0 || std::max(from, to) > axis.size);
    };
    leaves_frame = leaves_frame || leaves(look.x, look.u_left, look.u_right) ||
                   leaves(look.y, look.v_top, look.v_bottom);
    repeats = repeats || look.x.period > 0 || look.y.period > 0;
}

Traits traits_of(const plan::Texture& texture, const LookUse& use) {
    const Traits sampling =
        trait::nearest << static_cast<int>(texture.min) | trait::nearest << static_cast<int>(texture.mag);
    // A filter reaches half a texel beyond the frame.
    const bool wraps = (texture.wrap_x != Wrap::clamp || texture.wrap_y != Wrap::clamp) &&
                       (use.leaves_frame || sampling != trait::nearest);
    return (texture.alone ? trait::from_lone : trait::from_pages) | sampling | (wraps ? trait::wraps : 0) |
           (use.repeats ? trait::repeats : 0);
}

shader::Look to_shader(const draw::Look& look) {
    return {.uv = floats(look.u_left, look.v_top, look.u_right, look.v_bottom),
            .limits = floats(look.x.first, look.y.first, look.x.last, look.y.last),
            .size = floats(look.x.size, look.y.size),
            .period = {look.x.period, look.y.period},
            .offset = floats(look.x.offset, look.y.offset),
            .texture = look.texture,
            .modes_kept = 0x0fU | (may_wrap(look.x) ? 0x30U : 0) | (may_wrap(look.y) ? 0xc0U : 0)};
}

Vec2 whole_cycles(const draw::Look& look, const plan::Texture& texture, Vec2 uv) {
    const auto along = [](const draw::FrameAxis& axis, Wrap wrap, double at) {
        const double cycle = !may_wrap(axis) ? axis.period : wrap == Wrap::clamp ? 0.0 : 2.0 * axis.size;
        return cycle > 0 ? std::trunc(at / cycle) * cycle : 0;
    };
    return {along(look.x, texture.wrap_x, uv.x), along(look.y, texture.wrap_y, uv.y)};
}

bool is_solid(const draw::Look& look, const draw::Picture& picture) {
    if (!picture.has_solid()) {
        return false;
    }
    const int left = look.x.offset + look.x.first;
    const int right = look.x.offset + look.x.last;
    for (int column = left / 64; column <= right / 64; ++column) {
        const std::uint64_t wanted = UINT64_MAX << std::max(left - column * 64, 0) &
                                     UINT64_MAX >> std::max(column * 64 + 63 - right, 0);
        const std::uint64_t* rows = picture.solid(column) + look.y.offset;
        if (std::any_of(rows + look.y.first, rows + look.y.last + 1,
                        [&](std::uint64_t row) { return (row & wanted) != wanted; })) {
            return false;
        }
    }
    return true;
}

} // namespace diorama::vulkan

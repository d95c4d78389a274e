#pragma once

#include "plan/placement.hpp"

/// How corners are rounded, which every backend must do alike.
namespace diorama::internal::plan {

/// The doubles near this one are a whole unit apart.
inline constexpr double whole_numbers_only = 0x1.8p52;

/// A coordinate in whole subpixels. A tie goes to even, as on a GPU.
inline double to_subpixels(double pixels) {
    return (pixels * subpixels + whole_numbers_only) - whole_numbers_only;
}

/// Whether a look shows all of its frame once, the right way round.
inline bool is_shown_once(const draw::Look& look) {
    return look.u_left == 0 && look.v_top == 0 && look.u_right == look.x.size &&
           look.v_bottom == look.y.size && look.x.period == 0 && look.y.period == 0;
}

/// A draw is minified when the square of its texels to a pixel is past this. Rounding a corner can shrink a
/// quad by a subpixel, which must not count. vulkan/shaders/fragment.glsl has the same number.
inline constexpr double minified_beyond = 1.01;

} // namespace diorama::internal::plan

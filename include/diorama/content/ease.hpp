#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace diorama {

/// How a value goes from one key to the next. `in` starts slowly and `out` ends slowly; `back` and `elastic`
/// overshoot.
// clang-format off
enum class Ease : std::uint8_t {
    linear,
    step,       ///< It holds each key until the next.
    smoothstep, ///< 3t² - 2t³
    in_sine,    out_sine,    in_out_sine,
    in_quad,    out_quad,    in_out_quad,
    in_cubic,   out_cubic,   in_out_cubic,
    in_quart,   out_quart,   in_out_quart,
    in_quint,   out_quint,   in_out_quint,
    in_expo,    out_expo,    in_out_expo,
    in_circ,    out_circ,    in_out_circ,
    in_back,    out_back,    in_out_back,
    in_elastic, out_elastic, in_out_elastic,
    in_bounce,  out_bounce,  in_out_bounce,
};
// clang-format on

/// How far a value has gone after the fraction `t` of the time: 0 up to t = 0, and 1 from t = 1.
/// It has the same bits on every machine.
[[nodiscard]] double eased(Ease ease, double t);

/// The easing of that name, however it is spelt: "in_out_quad", "easeInOutQuad", "quad-in-out" and
/// "Quadratic.InOut" are one. With no curve, as in "ease-out", it is `quad`.
[[nodiscard]] std::optional<Ease> parse_ease(std::string_view name);

} // namespace diorama

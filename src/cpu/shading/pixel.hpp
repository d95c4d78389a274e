#pragma once

#include "cpu/shading/binding.hpp"

#include <optional>

namespace diorama::internal::cpu {
struct Primitive;
}

/// Runs shaders a pixel at a time. This defines what they give.
namespace diorama::internal::cpu::shading {

/// One arithmetic operation.
std::uint32_t evaluate(Op op, std::uint32_t a, std::uint32_t b, std::uint32_t c);

void run_prologue(const Code& code, std::span<const std::uint32_t> table, std::span<std::uint32_t> fixed);

/// The primitive's frame, as its shader's first image.
Sampler own_sampler(const Primitive& primitive);

/// The primitive's Given number `which`, for one that is not interpolated.
std::uint32_t flat_input(const Primitive& primitive, int which);

inline std::size_t scratch_words(const Code& code) {
    return std::size_t{4} * code.registers;
}

/// The premultiplied colour that a primitive's shader gives a canvas pixel, or none if that is discarded or
/// in a gap. Throws Error after limits::shader_steps instructions.
std::optional<std::uint32_t> shade_pixel(const Primitive& primitive, int x, int y,
                                         std::span<std::uint32_t> scratch);

} // namespace diorama::internal::cpu::shading

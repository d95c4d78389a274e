#pragma once

#include "cpu/primitive.hpp"
#include "cpu/shading/binding.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

/// A shader's arithmetic for one pixel. lanes.inl has the same steps for a vector.
namespace diorama::internal::cpu::shading::scalar {

using Real = float;
using Word = std::uint32_t;
using Truth = bool;

constexpr Real real(float value) {
    return value;
}
constexpr Word word(std::uint32_t value) {
    return value;
}
constexpr Real as_real(Word bits) {
    return std::bit_cast<Real>(bits);
}
constexpr Word as_word(Real value) {
    return std::bit_cast<Word>(value);
}
constexpr Word as_word(Truth truth) {
    return truth ? ~0U : 0;
}
constexpr Real choose(Truth truth, Real yes, Real no) {
    return truth ? yes : no;
}

/// These two give `b` when either is NaN.
constexpr Real lesser(Real a, Real b) {
    return a < b ? a : b;
}
constexpr Real greater(Real a, Real b) {
    return a > b ? a : b;
}

/// Never minus zero, on which instruction sets differ.
inline Real floored(Real x) {
    return std::floor(x) + 0.0F;
}
inline Real square_root(Real x) {
    return std::sqrt(x);
}

/// For what a signed word can hold.
constexpr Word truncated(Real x) {
    return static_cast<std::int32_t>(x);
}
constexpr Real from_signed(Word x) {
    return static_cast<Real>(static_cast<std::int32_t>(x));
}
constexpr Word less_signed(Word a, Word b) {
    return as_word(static_cast<std::int32_t>(a) < static_cast<std::int32_t>(b));
}
constexpr Word equal_words(Word a, Word b) {
    return as_word(a == b);
}
constexpr Word held_signed(Word x, int low, int high) {
    return std::min(std::max(static_cast<std::int32_t>(x), low), high);
}
constexpr Word unless(Word mask, Word x) {
    return ~mask & x;
}
template <int Bits>
constexpr Word shift_left(Word x) {
    return x << Bits;
}
template <int Bits>
constexpr Word shift_signed(Word x) {
    return static_cast<std::int32_t>(x) >> Bits;
}
template <int Index>
constexpr Word byte_of(Word x) {
    return x >> 8 * Index & 0xff;
}
inline Word each_lane(Word a, Word b, Word (*function)(Word, Word)) {
    return function(a, b);
}

#define DIORAMA_STEP inline
#include "cpu/shading/arithmetic.inl"
#include "cpu/shading/pixels.inl"
#undef DIORAMA_STEP

} // namespace diorama::internal::cpu::shading::scalar

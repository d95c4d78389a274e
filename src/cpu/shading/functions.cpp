#include "cpu/shading/lowering.hpp"

#include <bit>
#include <numbers>

namespace diorama::internal::cpu::shading {
namespace {

using std::numbers::ln2;
using std::numbers::log2e;
using std::numbers::pi;

Value root(Value x) {
    return apply(Op::square_root, x);
}

Value exponential(Value x) {
    return apply(Op::exp2, x * log2e);
}

Value logarithm(Value x) {
    return apply(Op::log2, x) * ln2;
}

Value with_sign_of(Value sign, Value magnitude) {
    return apply(Op::differ, magnitude, with_word(Op::both, sign, 0x80000000));
}

/// Halves go to the even neighbour.
Value rounded(Value x) {
    return choose(absolute(x) < 0x1p23, with_sign_of(x, absolute(x) + 0x1p23 - 0x1p23), x);
}

/// Shaders square negative numbers with pow(), which GPUs let them do when the exponent is written out.
Value power(Value x, Value y) {
    const float exponent = std::bit_cast<float>(y.writer->constant(y).value_or(0));
    if (exponent == 1 || exponent == 3) {
        return exponent == 1 ? x : x * x * x;
    }
    if (exponent == 2 || exponent == 4) {
        return exponent == 2 ? x * x : x * x * (x * x);
    }
    return apply(Op::exp2, y * apply(Op::log2, x));
}

Value transcendental(GLSLstd450 function, Value x, Value y) {
    switch (function) {
    case GLSLstd450Radians:
        return x * (pi / 180);
    case GLSLstd450Degrees:
        return x * (180 / pi);
    case GLSLstd450Sin:
        return apply(Op::sine, x);
    case GLSLstd450Cos:
        return apply(Op::cosine, x);
    case GLSLstd450Tan:
        return apply(Op::sine, x) / apply(Op::cosine, x);
    case GLSLstd450Asin:
        return apply(Op::arctangent, x, root(apply(Op::greater, (1 - x) * (1 + x), 0)));
    case GLSLstd450Acos:
        return apply(Op::arctangent, root(apply(Op::greater, (1 - x) * (1 + x), 0)), x);
    case GLSLstd450Atan:
        return apply(Op::arctangent, x, 1);
    case GLSLstd450Atan2:
        return apply(Op::arctangent, x, y);
    case GLSLstd450Sinh:
        return (exponential(x) - 1 / exponential(x)) * 0.5;
    case GLSLstd450Cosh:
        return (exponential(x) + 1 / exponential(x)) * 0.5;
    case GLSLstd450Tanh: {
        const Value e = exponential(apply(Op::clamp, x, -15, 15) * 2);
        return (e - 1) / (e + 1);
    }
    case GLSLstd450Asinh:
        return with_sign_of(x, logarithm(absolute(x) + root(x * x + 1)));
    case GLSLstd450Acosh:
        return logarithm(x + root(x * x - 1));
    case GLSLstd450Atanh:
        return logarithm((1 + x) / (1 - x)) * 0.5;
    case GLSLstd450Pow:
        return power(x, y);
    case GLSLstd450Exp:
        return exponential(x);
    case GLSLstd450Log:
        return logarithm(x);
    case GLSLstd450Exp2:
        return apply(Op::exp2, x);
    case GLSLstd450Log2:
        return apply(Op::log2, x);
    case GLSLstd450Sqrt:
        return root(x);
    case GLSLstd450InverseSqrt:
        return 1 / root(x);
    case GLSLstd450Ldexp: {
        // In two steps, since the whole power may not fit when the product does.
        const Value half = apply(Op::floor, apply(Op::from_signed, y) * 0.5);
        return x * apply(Op::exp2, half) * apply(Op::exp2, apply(Op::from_signed, y) - half);
    }
    default:
        return {};
    }
}

/// `op` is lesser or greater. As on a GPU, a NaN gives way to the other operand.
Value extreme(Op op, Value x, Value y) {
    if (y.writer->constant(y) || x.writer->constant(x)) {
        return y.writer->constant(y) ? apply(op, x, y) : apply(op, y, x);
    }
    return choose(apply(Op::equal, y, y), apply(op, x, y), x);
}

Value piecewise(GLSLstd450 function, Value x, Value y, Value z) {
    switch (function) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven:
        return rounded(x);
    case GLSLstd450Trunc:
        return truncate(x);
    case GLSLstd450FAbs:
        return absolute(x);
    case GLSLstd450FSign:
        return choose(0 < x, 1, choose(x < 0, -1, 0));
    case GLSLstd450Floor:
        return apply(Op::floor, x);
    case GLSLstd450Ceil:
        return 0 - apply(Op::floor, -x);
    case GLSLstd450Fract:
        return apply(Op::fract, x);
    case GLSLstd450FMin:
        return y.writer->constant(x) ? apply(Op::lesser, y, x) : apply(Op::lesser, x, y);
    case GLSLstd450FMax:
        return y.writer->constant(x) ? apply(Op::greater, y, x) : apply(Op::greater, x, y);
    case GLSLstd450NMin:
        return extreme(Op::lesser, x, y);
    case GLSLstd450NMax:
        return extreme(Op::greater, x, y);
    case GLSLstd450FClamp:
    case GLSLstd450NClamp:
        return apply(Op::clamp, x, y, z);
    case GLSLstd450FMix:
        return apply(Op::mix, x, y, z);
    case GLSLstd450Step:
        return choose(y < x, 0, 1);
    case GLSLstd450SmoothStep: {
        const Value t = apply(Op::clamp, (z - x) / (y - x), 0, 1);
        return t * t * (t * -2 + 3);
    }
    case GLSLstd450Fma:
        return x * y + z;
    default:
        return {};
    }
}

Value highest_bit(Value x) {
    for (std::uint32_t width = 1; width < 32; width *= 2) {
        x = apply(Op::either, x, with_word(Op::shift_right, x, width));
    }
    return with_word(Op::subtract_words, count_bits(x), 1);
}

Value on_integers(GLSLstd450 function, Value x, Value y, Value z) {
    const bool is_unsigned =
        function == GLSLstd450UMin || function == GLSLstd450UMax || function == GLSLstd450UClamp;
    const auto less = [&](Value a, Value b) {
        return is_unsigned ? less_unsigned(a, b) : apply(Op::less_signed, a, b);
    };
    const auto least = [&](Value a, Value b) { return choose(less(a, b), a, b); };
    const auto most = [&](Value a, Value b) { return choose(less(a, b), b, a); };
    switch (function) {
    case GLSLstd450SAbs:
        return apply(Op::subtract_words, apply(Op::differ, x, negative(x)), negative(x));
    case GLSLstd450SSign:
        return least(most(x, x.writer->word(~0U)), x.writer->word(1));
    case GLSLstd450UMin:
    case GLSLstd450SMin:
        return least(x, y);
    case GLSLstd450UMax:
    case GLSLstd450SMax:
        return most(x, y);
    case GLSLstd450UClamp:
    case GLSLstd450SClamp:
        return least(most(x, y), z);
    case GLSLstd450FindILsb:
        return highest_bit(apply(Op::both, x, apply(Op::subtract_words, x.writer->word(0), x)));
    case GLSLstd450FindSMsb:
        return highest_bit(apply(Op::differ, x, negative(x)));
    case GLSLstd450FindUMsb:
        return highest_bit(x);
    default:
        return {};
    }
}

std::pair<Value, Value> significand_and_exponent(Value x, Value /*unused*/) {
    x = bits_of_real(x);
    const Value tiny = absolute(x) < 0x1p-126;
    return {choose(tiny, 0, with_word(Op::either, with_word(Op::both, x, 0x807fffff), 0x3f000000)),
            choose(tiny, 0, with_word(Op::subtract_words, with_word(Op::shift_right, absolute(x), 23), 126))};
}

Value to_half(Value x) {
    x = bits_of_real(x);
    const Value size = absolute(x);
    // Adding a half leaves a small number's multiple of 2^-24 in the low bits.
    const Value small = with_word(Op::both, size + 0.5, 0x7ff);
    const Value odd = with_word(Op::both, with_word(Op::shift_right, size, 13), 1);
    const Value rebiased = with_word(Op::subtract_words, size, (112U << 23) - 0xfff);
    const Value normal = with_word(Op::shift_right, apply(Op::add_words, rebiased, odd), 13);
    const Value huge = choose(apply(Op::equal, x, x), x.writer->word(0x7c00), x.writer->word(0x7e00));
    return apply(Op::either, choose(size < 0x1p-14, small, choose(size < 65536, normal, huge)),
                 with_word(Op::both, with_word(Op::shift_right, x, 16), 0x8000));
}

Value from_half(Value half) {
    const Value size = with_word(Op::shift_left, with_word(Op::both, half, 0x7fff), 13) * 0x1p112;
    return with_sign_of(with_word(Op::shift_left, half, 16),
                        choose(size < 65536, size, with_word(Op::either, size, 0x7f800000)));
}

/// How a word holds several numbers.
struct Packing {
    std::uint32_t bits;
    double lowest; ///< The highest is 1. Half floats have neither.
    bool half = false;

    [[nodiscard]] double scale() const { return (1U << (lowest < 0 ? bits - 1 : bits)) - 1; }
};

Value pack(const Values& parts, Packing packing) {
    Value result = parts[0].writer->word(0);
    for (std::uint32_t i = 0; i < parts.size(); ++i) {
        const Value field =
            packing.half ? to_half(parts[i])
                         : apply(Op::to_signed,
                                 rounded(apply(Op::clamp, parts[i], packing.lowest, 1) * packing.scale()));
        result = apply(Op::either, result,
                       with_word(Op::shift_left, with_word(Op::both, field, (1U << packing.bits) - 1),
                                 i * packing.bits));
    }
    return result;
}

Values unpack(Value word, Packing packing) {
    Values result;
    const Value spare = word.writer->word(32 - packing.bits);
    for (std::uint32_t end = packing.bits; end <= 32; end += packing.bits) {
        const Value top = with_word(Op::shift_left, word, 32 - end);
        const Value field =
            packing.lowest < 0 ? shift_signed(top, spare) : apply(Op::shift_right, top, spare);
        result.push_back(packing.half
                             ? from_half(field)
                             : apply(Op::greater, apply(Op::from_signed, field) / packing.scale(), -1));
    }
    return result;
}

Values on_packed(GLSLstd450 function, const Values& x) {
    switch (function) {
    case GLSLstd450PackSnorm4x8:
        return {pack(x, {8, -1})};
    case GLSLstd450PackUnorm4x8:
        return {pack(x, {8, 0})};
    case GLSLstd450PackSnorm2x16:
        return {pack(x, {16, -1})};
    case GLSLstd450PackUnorm2x16:
        return {pack(x, {16, 0})};
    case GLSLstd450PackHalf2x16:
        return {pack(x, {16, 0, true})};
    case GLSLstd450UnpackSnorm4x8:
        return unpack(x[0], {8, -1});
    case GLSLstd450UnpackUnorm4x8:
        return unpack(x[0], {8, 0});
    case GLSLstd450UnpackSnorm2x16:
        return unpack(x[0], {16, -1});
    case GLSLstd450UnpackUnorm2x16:
        return unpack(x[0], {16, 0});
    case GLSLstd450UnpackHalf2x16:
        return unpack(x[0], {16, 0, true});
    default:
        return {};
    }
}

std::size_t side_of(const Values& square) {
    return square.size() == 4 ? 2 : square.size() == 9 ? 3 : 4;
}

Value determinant(const Values& matrix);

Value cofactor(const Values& matrix, std::size_t column, std::size_t row) {
    const std::size_t side = side_of(matrix);
    Values minor;
    for (std::size_t i = 0; i < matrix.size(); ++i) {
        if (i / side != column && i % side != row) {
            minor.push_back(matrix[i]);
        }
    }
    return (column + row) % 2 == 0 ? determinant(minor) : -determinant(minor);
}

Value determinant(const Values& matrix) {
    if (matrix.size() == 1) {
        return matrix[0];
    }
    Value sum = matrix[0] * cofactor(matrix, 0, 0);
    for (std::size_t row = 1; row < side_of(matrix); ++row) {
        sum = matrix[row] * cofactor(matrix, 0, row) + sum;
    }
    return sum;
}

Value length(const Values& x) {
    return x.size() == 1 ? absolute(x[0]) : root(dot(x, x));
}

Values geometric(GLSLstd450 function, std::span<const Values> operands) {
    const Values& x = operands[0];
    const Values& y = operands[std::min<std::size_t>(1, operands.size() - 1)];
    const auto each = [&](auto make) {
        Values result;
        for (std::size_t i = 0; i < x.size(); ++i) {
            result.push_back(make(i));
        }
        return result;
    };
    // The writer does not repeat what the components share.
    switch (function) {
    case GLSLstd450Determinant:
        return {determinant(x)};
    case GLSLstd450MatrixInverse:
        return each(
            [&](std::size_t i) { return cofactor(x, i % side_of(x), i / side_of(x)) / determinant(x); });
    case GLSLstd450Length:
        return {length(x)};
    case GLSLstd450Distance:
        return {length(each([&](std::size_t i) { return x[i] - y[i]; }))};
    case GLSLstd450Cross:
        return each(
            [&](std::size_t i) { return x[(i + 1) % 3] * y[(i + 2) % 3] - y[(i + 1) % 3] * x[(i + 2) % 3]; });
    case GLSLstd450Normalize:
        return each([&](std::size_t i) { return x[i] / length(x); });
    case GLSLstd450FaceForward:
        return each([&](std::size_t i) { return choose(dot(operands[2], y) < 0, x[i], -x[i]); });
    case GLSLstd450Reflect:
        return each([&](std::size_t i) { return dot(y, x) * -2 * y[i] + x[i]; });
    case GLSLstd450Refract: {
        const Value eta = operands[2][0];
        const Value k = 1 - eta * eta * (1 - dot(y, x) * dot(y, x));
        return each(
            [&](std::size_t i) { return choose(k < 0, 0, eta * x[i] - (eta * dot(y, x) + root(k)) * y[i]); });
    }
    default:
        return on_packed(function, x);
    }
}

} // namespace

Values lower_function(GLSLstd450 function, std::span<const Values> operands) {
    if (function == GLSLstd450ModfStruct) {
        return each_pair(operands, [](Value x, Value) { return std::pair(x - truncate(x), truncate(x)); });
    }
    if (function == GLSLstd450FrexpStruct) {
        return each_pair(operands, significand_and_exponent);
    }
    if (Values result = geometric(function, operands); !result.empty()) {
        return result;
    }
    return each_component(operands, [function](Value x, Value y, Value z, Value) {
        Value result = transcendental(function, x, y);
        result = result.writer != nullptr ? result : piecewise(function, x, y, z);
        return result.writer != nullptr ? result : on_integers(function, x, y, z);
    });
}

} // namespace diorama::internal::cpu::shading

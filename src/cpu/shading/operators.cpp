#include "cpu/shading/lowering.hpp"

namespace diorama::internal::cpu::shading {
namespace {

constexpr std::uint32_t sign_bit = 0x80000000;

Value inverted(Value x) {
    return with_word(Op::differ, x, ~0U);
}

Value remainder_of(Op divide, Value a, Value b) {
    return apply(Op::subtract_words, a, apply(Op::multiply_words, apply(divide, a, b), b));
}

/// With the sign of `b`.
Value modulo(Value a, Value b) {
    const Value rest = remainder_of(Op::divide_signed, a, b);
    const Value wrong_side =
        apply(Op::both, negative(apply(Op::differ, rest, b)), inverted(with_word(Op::equal_words, rest, 0)));
    return apply(Op::add_words, rest, apply(Op::both, wrong_side, b));
}

Value low_bits(Value count) {
    Writer& writer = *count.writer;
    return apply(Op::either, inverted(apply(Op::shift_left, writer.word(~0U), count)),
                 apply(Op::less_signed, writer.word(31), count));
}

Value bit_field(Value x, Value offset, Value count) {
    return apply(Op::both, apply(Op::shift_right, x, offset), low_bits(count));
}

Value reverse_bits(Value x) {
    std::uint32_t mask = 0xffff;
    for (std::uint32_t width = 16; width > 0; width /= 2, mask ^= mask << width) {
        x = apply(Op::either, with_word(Op::both, with_word(Op::shift_right, x, width), mask),
                  with_word(Op::shift_left, with_word(Op::both, x, mask), width));
    }
    return x;
}

/// The upper word of an unsigned product, from its halves.
Value high_product(Value a, Value b) {
    const auto low = [](Value x) { return with_word(Op::both, x, 0xffff); };
    const auto high = [](Value x) { return with_word(Op::shift_right, x, 16); };
    const auto product_plus = [](Value x, Value y, Value z) {
        return apply(Op::add_words, apply(Op::multiply_words, x, y), z);
    };
    const Value first = product_plus(high(a), low(b), high(apply(Op::multiply_words, low(a), low(b))));
    const Value second = product_plus(low(a), high(b), low(first));
    return product_plus(high(a), high(b), apply(Op::add_words, high(first), high(second)));
}

std::pair<Value, Value> extended(spv::Op op, Value a, Value b) {
    if (op == spv::OpIAddCarry) {
        const Value sum = apply(Op::add_words, a, b);
        return {sum, with_word(Op::both, less_unsigned(sum, a), 1)};
    }
    if (op == spv::OpISubBorrow) {
        return {apply(Op::subtract_words, a, b), with_word(Op::both, less_unsigned(a, b), 1)};
    }
    Value high = high_product(a, b);
    if (op == spv::OpSMulExtended) {
        high = apply(Op::subtract_words, high,
                     apply(Op::add_words, apply(Op::both, negative(a), b), apply(Op::both, negative(b), a)));
    }
    return {apply(Op::multiply_words, a, b), high};
}

Value on_reals(spv::Op op, Value a, Value b) {
    switch (op) {
    case spv::OpFNegate:
        return -a;
    case spv::OpFAdd:
        return a + b;
    case spv::OpFSub:
        return a - b;
    case spv::OpFMul:
    case spv::OpVectorTimesScalar:
    case spv::OpMatrixTimesScalar:
        return a * b;
    case spv::OpFDiv:
        return a / b;
    case spv::OpFRem:
        return a - b * truncate(a / b);
    case spv::OpFMod:
        return a - b * apply(Op::floor, a / b);
    case spv::OpConvertFToS:
        return apply(Op::to_signed, a);
    case spv::OpConvertFToU:
        return choose(0x1.fffffep30 < a, with_word(Op::differ, apply(Op::to_signed, a - 0x1p31), sign_bit),
                      apply(Op::to_signed, a));
    case spv::OpConvertSToF:
        return apply(Op::from_signed, a);
    case spv::OpConvertUToF:
        return apply(Op::from_signed, with_word(Op::shift_right, a, 16)) * 65536 +
               apply(Op::from_signed, with_word(Op::both, a, 0xffff));
    case spv::OpDPdx:
    case spv::OpDPdxFine:
    case spv::OpDPdxCoarse:
        return apply(Op::change_across, a);
    case spv::OpDPdy:
    case spv::OpDPdyFine:
    case spv::OpDPdyCoarse:
        return apply(Op::change_down, a);
    case spv::OpFwidth:
    case spv::OpFwidthFine:
    case spv::OpFwidthCoarse:
        return absolute(apply(Op::change_across, a)) + absolute(apply(Op::change_down, a));
    default:
        return {};
    }
}

Value compare_reals(spv::Op op, Value a, Value b) {
    switch (op) {
    case spv::OpIsNan:
        return inverted(apply(Op::equal, a, a));
    case spv::OpIsInf:
        return with_word(Op::equal_words, absolute(a), 0x7f800000);
    case spv::OpFOrdEqual:
        return apply(Op::equal, a, b);
    case spv::OpFUnordNotEqual:
        return inverted(apply(Op::equal, a, b));
    case spv::OpFOrdNotEqual:
        return apply(Op::either, a < b, b < a);
    case spv::OpFUnordEqual:
        return inverted(apply(Op::either, a < b, b < a));
    case spv::OpFOrdLessThan:
        return a < b;
    case spv::OpFUnordGreaterThanEqual:
        return inverted(a < b);
    case spv::OpFOrdGreaterThan:
        return b < a;
    case spv::OpFUnordLessThanEqual:
        return inverted(b < a);
    case spv::OpFOrdLessThanEqual:
        return apply(Op::less_or_equal, a, b);
    case spv::OpFUnordGreaterThan:
        return inverted(apply(Op::less_or_equal, a, b));
    case spv::OpFOrdGreaterThanEqual:
        return apply(Op::less_or_equal, b, a);
    case spv::OpFUnordLessThan:
        return inverted(apply(Op::less_or_equal, b, a));
    default:
        return {};
    }
}

Value on_integers(spv::Op op, Value a, Value b) {
    switch (op) {
    case spv::OpSNegate:
        return apply(Op::subtract_words, a.writer->word(0), a);
    case spv::OpIAdd:
        return apply(Op::add_words, a, b);
    case spv::OpISub:
        return apply(Op::subtract_words, a, b);
    case spv::OpIMul:
        return apply(Op::multiply_words, a, b);
    case spv::OpUDiv:
        return apply(Op::divide_unsigned, a, b);
    case spv::OpSDiv:
        return apply(Op::divide_signed, a, b);
    case spv::OpUMod:
        return remainder_of(Op::divide_unsigned, a, b);
    case spv::OpSRem:
        return remainder_of(Op::divide_signed, a, b);
    case spv::OpSMod:
        return modulo(a, b);
    case spv::OpIEqual:
    case spv::OpLogicalEqual:
        return apply(Op::equal_words, a, b);
    case spv::OpINotEqual:
        return inverted(apply(Op::equal_words, a, b));
    case spv::OpSLessThan:
        return apply(Op::less_signed, a, b);
    case spv::OpSGreaterThan:
        return apply(Op::less_signed, b, a);
    case spv::OpSLessThanEqual:
        return inverted(apply(Op::less_signed, b, a));
    case spv::OpSGreaterThanEqual:
        return inverted(apply(Op::less_signed, a, b));
    case spv::OpULessThan:
        return less_unsigned(a, b);
    case spv::OpUGreaterThan:
        return less_unsigned(b, a);
    case spv::OpULessThanEqual:
        return inverted(less_unsigned(b, a));
    case spv::OpUGreaterThanEqual:
        return inverted(less_unsigned(a, b));
    default:
        return {};
    }
}

Value on_bits(spv::Op op, Value a, Value b, Value c, Value d) {
    switch (op) {
    case spv::OpSelect:
        return choose(a, b, c);
    case spv::OpNot:
    case spv::OpLogicalNot:
        return inverted(a);
    case spv::OpBitwiseAnd:
    case spv::OpLogicalAnd:
        return apply(Op::both, a, b);
    case spv::OpBitwiseOr:
    case spv::OpLogicalOr:
        return apply(Op::either, a, b);
    case spv::OpBitwiseXor:
    case spv::OpLogicalNotEqual:
        return apply(Op::differ, a, b);
    case spv::OpShiftLeftLogical:
        return apply(Op::shift_left, a, b);
    case spv::OpShiftRightLogical:
        return apply(Op::shift_right, a, b);
    case spv::OpShiftRightArithmetic:
        return shift_signed(a, b);
    case spv::OpBitFieldInsert:
        return choose(apply(Op::shift_left, low_bits(d), c), apply(Op::shift_left, b, c), a);
    case spv::OpBitFieldUExtract:
        return bit_field(a, b, c);
    case spv::OpBitFieldSExtract: {
        const Value sign = apply(Op::shift_left, a.writer->word(1), with_word(Op::subtract_words, c, 1));
        return apply(Op::subtract_words, apply(Op::differ, bit_field(a, b, c), sign), sign);
    }
    case spv::OpBitReverse:
        return reverse_bits(a);
    case spv::OpBitCount:
        return count_bits(a);
    default:
        return {};
    }
}

/// Of two matrices held by columns, the first with `rows` rows.
Values product(const Values& a, const Values& b, std::size_t rows) {
    const std::size_t inner = a.size() / rows;
    Values result;
    for (std::size_t column = 0; column < b.size() / inner; ++column) {
        for (std::size_t row = 0; row < rows; ++row) {
            Value sum = a[row] * b[column * inner];
            for (std::size_t k = 1; k < inner; ++k) {
                sum = a[k * rows + row] * b[column * inner + k] + sum;
            }
            result.push_back(sum);
        }
    }
    return result;
}

Values on_vectors(spv::Op op, std::span<const Values> operands, std::size_t rows) {
    const Values& a = operands.front();
    const Values& b = operands.back();
    const auto is_chosen = [&](std::size_t i) {
        return with_word(Op::equal_words, b[0], static_cast<std::uint32_t>(i));
    };
    Values result = a;
    switch (op) {
    case spv::OpDot:
    case spv::OpVectorTimesMatrix:
        return product(a, b, 1);
    case spv::OpMatrixTimesVector:
        return product(a, b, a.size() / b.size());
    case spv::OpMatrixTimesMatrix:
    case spv::OpOuterProduct:
        return product(a, b, rows);
    case spv::OpTranspose:
        for (std::size_t i = 0; i < a.size(); ++i) {
            result[i] = a[i % rows * (a.size() / rows) + i / rows];
        }
        return result;
    case spv::OpAny:
    case spv::OpAll:
        for (std::size_t i = 1; i < a.size(); ++i) {
            result[0] = apply(op == spv::OpAny ? Op::either : Op::both, result[0], a[i]);
        }
        return {result[0]};
    case spv::OpVectorExtractDynamic:
        for (std::size_t i = 1; i < a.size(); ++i) {
            const Value before = with_word(Op::less_signed, b[0], static_cast<std::uint32_t>(i));
            result[0] = choose(before, result[0], a[i]);
        }
        return {result[0]};
    case spv::OpVectorInsertDynamic:
        for (std::size_t i = 0; i < a.size(); ++i) {
            result[i] = choose(is_chosen(i), operands[1][0], a[i]);
        }
        return result;
    default:
        return {};
    }
}

} // namespace

Values lower_operator(spv::Op op, std::span<const Values> operands, std::size_t rows) {
    if (Values result = on_vectors(op, operands, rows); !result.empty()) {
        return result;
    }
    if (op >= spv::OpIAddCarry && op <= spv::OpSMulExtended) {
        return each_pair(operands, [op](Value a, Value b) { return extended(op, a, b); });
    }
    return each_component(operands, [op](Value a, Value b, Value c, Value d) {
        for (const auto group : {on_reals, compare_reals, on_integers}) {
            if (const Value result = group(op, a, b); result.writer != nullptr) {
                return result;
            }
        }
        return on_bits(op, a, b, c, d);
    });
}

Value dot(const Values& a, const Values& b) {
    return product(a, b, 1)[0];
}

Value absolute(Value x) {
    return with_word(Op::both, x, ~sign_bit);
}

Value truncate(Value x) {
    return apply(Op::either, apply(Op::floor, absolute(x)), with_word(Op::both, x, sign_bit));
}

Value negative(Value whole) {
    return with_word(Op::less_signed, whole, 0);
}

Value less_unsigned(Value a, Value b) {
    return apply(Op::less_signed, with_word(Op::differ, a, sign_bit), with_word(Op::differ, b, sign_bit));
}

Value shift_signed(Value x, Value count) {
    return apply(Op::differ, apply(Op::shift_right, apply(Op::differ, x, negative(x)), count), negative(x));
}

Value count_bits(Value x) {
    // The counts of neighbouring fields are added, and a multiplication sums those of the four bytes.
    for (const auto& [width, mask] : {std::pair(1U, 0x55555555U), {2, 0x33333333}, {4, 0x0f0f0f0f}}) {
        x = apply(Op::add_words, with_word(Op::both, x, mask),
                  with_word(Op::both, with_word(Op::shift_right, x, width), mask));
    }
    return with_word(Op::shift_right, with_word(Op::multiply_words, x, 0x01010101), 24);
}

Value bits_of_real(Value x) {
    return choose(apply(Op::equal, x, x), x, x.writer->word(0x7fc00000));
}

} // namespace diorama::internal::cpu::shading

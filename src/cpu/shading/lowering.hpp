#pragma once

#include "cpu/shading/draft.hpp"
#include "shader/instructions.hpp"

#include <span>

/// SPIR-V's operators and GLSL's functions, in terms of the few operations that the CPU runs.
namespace diorama::internal::cpu::shading {

/// These give nothing for an instruction that they do not know. A result that is a matrix has `rows` rows.
Values lower_operator(spv::Op op, std::span<const Values> operands, std::size_t rows);
Values lower_function(GLSLstd450 function, std::span<const Values> operands);

/// make(a, b, c, d) for each component. An operand that is one number serves for all, and one that is
/// missing repeats the last. Nothing if `make` gives no register.
template <class Make>
Values each_component(std::span<const Values> operands, Make make) {
    std::size_t size = 0;
    for (const Values& operand : operands) {
        size = std::max(size, operand.size());
    }
    Values result;
    for (std::size_t i = 0; i < size; ++i) {
        const auto at = [&](std::size_t which) {
            const Values& operand = operands[std::min(which, operands.size() - 1)];
            return operand[operand.size() == 1 ? 0 : i];
        };
        result.push_back(make(at(0), at(1), at(2), at(3)));
        if (result.back().writer == nullptr) {
            return {};
        }
    }
    return result;
}

/// A struct of two vectors, of which make(a, b) gives one component each.
template <class Make>
Values each_pair(std::span<const Values> operands, Make make) {
    const std::size_t size = operands.front().size();
    Values result(2 * size);
    for (std::size_t i = 0; i < size; ++i) {
        std::tie(result[i], result[size + i]) = make(operands.front()[i], operands.back()[i]);
    }
    return result;
}

Value dot(const Values& a, const Values& b);
Value absolute(Value x);
Value truncate(Value x);
Value negative(Value whole);
Value less_unsigned(Value a, Value b);
Value shift_signed(Value x, Value count);
Value count_bits(Value x);

/// Processors differ in which NaN they make, so all become one before their bits can be seen.
Value bits_of_real(Value x);

} // namespace diorama::internal::cpu::shading

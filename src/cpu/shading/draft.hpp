#pragma once

#include "cpu/shading/code.hpp"

#include <map>
#include <optional>
#include <tuple>

namespace diorama::internal::cpu::shading {

/// Code while it is being written, with as many registers as it likes. Each is written once, unless it
/// stands for a variable or carries a value into a block, and then only moves write and read it.
struct Draft {
    std::vector<Instruction> prologue;
    std::vector<std::vector<Instruction>> blocks;
    std::vector<bool> fixed; ///< For each register: the prologue writes it.
    std::array<Register, given_count> given{};
    std::uint32_t array_words = 0; ///< Array instructions count their places from 0 up to this.
};

/// Removes what the result does not depend on, and joins instructions that can run as one.
void simplify(Draft& draft);

/// Gives values that are never needed at once the same register. It leaves Code::constants empty.
Code allocate(Draft draft);

class Writer;

/// A register, with the writer that arithmetic on it goes to. The operators treat it as a float.
struct Value {
    Writer* writer = nullptr;
    Register at = no_register;
};

/// The numbers of a vector, a matrix by columns, an array or a struct, in order.
using Values = std::vector<Value>;

/// Adds instructions to a draft. One on constants is worked out at once, one on fixed registers goes to the
/// prologue, and one that its block already has is not repeated.
class Writer {
public:
    Writer();

    Value word(std::uint32_t bits);
    Value real(float value);
    Value emit(Op op, Value a, Value b = {}, Value c = {});
    Value read_table(std::uint32_t place, Value index, std::uint32_t reach);

    /// A register that nothing has written.
    Value fresh();
    void assign(Value to, Value from);

    /// Adds an instruction as it is. One that ends a block must be followed by start_block().
    void add(const Instruction& instruction) { draft.blocks.back().push_back(instruction); }
    std::uint32_t start_block();

    [[nodiscard]] std::optional<std::uint32_t> constant(Value value) const { return constants_[value.at]; }

    Draft draft;

private:
    using Key = std::tuple<Op, Register, Register, Register, std::uint32_t, std::uint32_t>;

    Value once(Instruction instruction);

    std::vector<std::optional<std::uint32_t>> constants_;
    std::map<Key, Register> in_prologue_;
    std::map<Key, Register> in_block_;
};

/// A value, or a float that is to become one.
struct Operand {
    Operand(Value given) : value(given) {}
    Operand(double given) : number(static_cast<float>(given)) {}

    [[nodiscard]] Value in(Writer& writer) const {
        return value.writer != nullptr ? value : writer.real(number);
    }

    Value value;
    float number = 0;
};

/// At least one operand is a Value.
Value apply(Op op, Operand a, Operand b);
Value apply(Op op, Operand a, Operand b, Operand c);

inline Value apply(Op op, Value a) {
    return a.writer->emit(op, a);
}

/// With a constant word as the second operand.
inline Value with_word(Op op, Value a, std::uint32_t b) {
    return apply(op, a, a.writer->word(b));
}

inline Value operator+(Operand a, Operand b) {
    return apply(Op::add, a, b);
}
inline Value operator-(Operand a, Operand b) {
    return apply(Op::subtract, a, b);
}
inline Value operator*(Operand a, Operand b) {
    return apply(Op::multiply, a, b);
}
inline Value operator/(Operand a, Operand b) {
    return apply(Op::divide, a, b);
}
inline Value operator<(Operand a, Operand b) {
    return apply(Op::less, a, b);
}
inline Value operator-(Value a) {
    return with_word(Op::differ, a, 0x80000000);
}
inline Value choose(Value truth, Operand yes, Operand no) {
    return apply(Op::choose, truth, yes, no);
}

} // namespace diorama::internal::cpu::shading

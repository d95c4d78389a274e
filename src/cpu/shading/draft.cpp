#include "cpu/shading/draft.hpp"

#include "cpu/shading/pixel.hpp"

#include <algorithm>
#include <bit>

namespace diorama::internal::cpu::shading {

Writer::Writer() {
    for (Register& given : draft.given) {
        given = fresh().at;
    }
}

Value Writer::fresh() {
    draft.fixed.push_back(false);
    constants_.emplace_back();
    return {this, static_cast<Register>(constants_.size() - 1)};
}

Value Writer::word(std::uint32_t bits) {
    const Value result = once({.op = Op::constant, .place = bits});
    constants_[result.at] = bits;
    return result;
}

Value Writer::real(float value) {
    return word(std::bit_cast<std::uint32_t>(value));
}

Value Writer::emit(Op op, Value a, Value b, Value c) {
    const auto known = [&](Value value) { return value.writer == nullptr ? 0 : constant(value); };
    if (op < Op::constant && known(a) && known(b) && known(c)) {
        return word(evaluate(op, *known(a), *known(b), *known(c)));
    }
    if (op == Op::choose && (known(a) == 0U || known(a) == ~0U)) {
        return *known(a) != 0 ? b : c;
    }
    if (op == Op::add_words && known(a) == 0U) {
        return b;
    }
    const std::uint32_t one = op == Op::multiply ? std::bit_cast<std::uint32_t>(1.0F) : 1;
    if ((op == Op::multiply || op == Op::multiply_words) && known(b) == one) {
        return a;
    }
    Instruction instruction{.op = op};
    instruction.in[0] = a.at;
    instruction.in[1] = b.at;
    instruction.in[2] = c.at;
    return once(instruction);
}

Value Writer::read_table(std::uint32_t place, Value index, std::uint32_t reach) {
    Instruction instruction{.op = Op::read_table, .place = place, .reach = reach};
    instruction.in[0] = index.at;
    return once(instruction);
}

Value Writer::once(Instruction instruction) {
    const auto& in = instruction.in;
    const bool fixed = instruction.op <= Op::read_table && std::ranges::all_of(in, [&](Register r) {
                           return r == no_register || draft.fixed[r];
                       });
    const auto [entry, is_new] =
        (fixed ? in_prologue_ : in_block_)
            .try_emplace({instruction.op, in[0], in[1], in[2], instruction.place, instruction.reach});
    if (is_new) {
        instruction.out[0] = entry->second = fresh().at;
        draft.fixed.back() = fixed;
        (fixed ? draft.prologue : draft.blocks.back()).push_back(instruction);
    }
    return {this, entry->second};
}

void Writer::assign(Value to, Value from) {
    Instruction move;
    move.out[0] = to.at;
    move.in[0] = from.at;
    add(move);
}

std::uint32_t Writer::start_block() {
    in_block_.clear();
    draft.blocks.emplace_back();
    return static_cast<std::uint32_t>(draft.blocks.size() - 1);
}

Value apply(Op op, Operand a, Operand b) {
    Writer& writer = *(a.value.writer != nullptr ? a : b).value.writer;
    return writer.emit(op, a.in(writer), b.in(writer));
}

Value apply(Op op, Operand a, Operand b, Operand c) {
    Writer& writer = *(a.value.writer != nullptr ? a : b.value.writer != nullptr ? b : c).value.writer;
    return writer.emit(op, a.in(writer), b.in(writer), c.in(writer));
}

} // namespace diorama::internal::cpu::shading

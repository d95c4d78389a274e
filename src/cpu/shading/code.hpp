#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace diorama::internal::shader {
struct Program;
}

/// A shader as the CPU runs it: instructions on registers that each hold one 32-bit word for each pixel.
/// Vectors, matrices and structs have been taken apart. A truth is all ones or all zeros.
namespace diorama::internal::cpu::shading {

using Register = std::uint32_t;
inline constexpr Register no_register = 0xffffffff;

enum class Op : std::uint8_t {
    // Arithmetic, which compute() defines. One operand:
    move,
    floor,
    fract,
    square_root,
    sine,
    cosine,
    exp2,
    log2,
    to_signed,
    from_signed,
    // Two:
    add,
    subtract,
    multiply,
    divide,
    lesser,
    greater,
    arctangent,
    less,
    less_or_equal,
    equal,
    add_words,
    subtract_words,
    multiply_words,
    divide_signed,
    divide_unsigned,
    less_signed,
    equal_words,
    both,
    either,
    differ,
    shift_left,
    shift_right,
    // Three:
    multiply_add,
    clamp,
    mix,
    choose,

    constant,      ///< `place`. Only in a prologue.
    read_table,    ///< The table's word at `place` + min(in[0], `reach`).
    read_array,    ///< The register `place` + min(in[0], `reach`).
    write_array,   ///< Sets that register to in[1].
    change_across, ///< Right less left in a square of 2 x 2 pixels, or 0 unless both are running.
    change_down,
    sample,     ///< Image `place` at (in[0], in[1]). Any of the four outputs may be no_register.
    sample_add, ///< That, times in[2], plus in[3] to in[6], as weighted() works it out.
    fetch,      ///< As `sample`, at whole texel coordinates, which are never wrapped.

    // Each block ends with one of these.
    jump,   ///< To block `place`.
    branch, ///< To block `place` where in[0] holds, and else to block `reach`.
    discard,
    finish, ///< in[0] to in[3] are the colour. There is one, at the very end.
};

inline constexpr int arithmetic_ops = static_cast<int>(Op::constant);

constexpr int operand_count(Op op) {
    return op < Op::add ? 1 : op < Op::multiply_add ? 2 : 3;
}

struct Instruction {
    Op op = Op::move;
    std::array<Register, 4> out{no_register, no_register, no_register, no_register};
    std::array<Register, 7> in{no_register, no_register, no_register, no_register,
                               no_register, no_register, no_register};
    std::uint32_t place = 0;
    std::uint32_t reach = 0;
};

/// What a primitive gives the shader. The colour and `custom` have four registers each.
enum Given : std::uint8_t {
    given_color = 0,
    given_u = 4,
    given_v,
    given_x,
    given_y,
    given_custom,
    given_width = given_custom + 4, ///< Of its frame, in texels.
    given_height,
    given_count,
};

/// Blocks are in an order in which the parts of an `if` or a loop come before what follows it. Pixels that
/// have parted ways therefore meet again if those at the earliest block always run first.
struct Block {
    std::uint32_t start = 0;
    std::vector<Register> live; ///< The registers whose values a pixel that waits here will need.
};

/// The table holds a width and height for each image, then the uniform block, then `constants`.
struct Code {
    /// Works out the first `fixed` registers, which are the same for all pixels, from the table.
    std::vector<Instruction> prologue;
    std::vector<Instruction> body;
    std::vector<Block> blocks;
    std::vector<std::uint32_t> constants;

    std::uint32_t fixed = 0;
    std::uint32_t registers = 0;               ///< With the fixed ones.
    std::array<Register, given_count> given{}; ///< no_register for those that it does not read.
    std::vector<Register> zeroed;              ///< May be read before they are written.
    bool has_derivatives = false;
};

/// Throws Error, naming the shader, for an instruction that shader::runs_everywhere() does not allow.
Code translate(const shader::Program& program);

} // namespace diorama::internal::cpu::shading

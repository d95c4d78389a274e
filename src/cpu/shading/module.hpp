#pragma once

#include "shader/instructions.hpp"

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace diorama::internal::cpu::shading {

using Id = std::uint32_t;

/// A SPIR-V instruction.
struct Statement {
    spv::Op op;
    std::span<const std::uint32_t> words; ///< After the opcode.
};

/// How a struct's member lies in the uniform block, in words.
struct MemberLayout {
    std::uint32_t offset = 0;
    std::uint32_t matrix_stride = 0;
    bool row_major = false;
};

/// What is declared of an id: for a type, its parts; for anything, its decorations.
struct Facts {
    spv::Op kind = spv::OpNop;
    std::uint32_t size = 0;   ///< The numbers in a value of this type, up to a little past the most allowed.
    std::uint32_t length = 0; ///< Its components, columns, elements or members.
    std::vector<Id> parts;    ///< The type of each member, or of all elements, or that it points to.
    std::vector<MemberLayout> layouts;
    std::uint32_t array_stride = 0;
    std::uint32_t slot = 0;    ///< Its location or binding.
    std::uint32_t literal = 0; ///< An OpConstant's.
};

struct BasicBlock {
    std::vector<Statement> statements; ///< The last one leaves it.
    std::vector<Id> targets;
    std::vector<Id> merges; ///< Where the `if`, `switch` or loop that it heads ends, then where it continues.
};

/// A valid SPIR-V module of one function, taken apart. It points into the words.
struct Module {
    explicit Module(std::span<const std::uint32_t> words);

    std::vector<Facts> facts;       ///< By id.
    std::vector<Statement> globals; ///< Constants and variables.
    std::unordered_map<Id, BasicBlock> blocks;
    /// The blocks that can be reached, with each `if`, `switch` and loop whole before the block that ends it.
    std::vector<Id> order;
};

} // namespace diorama::internal::cpu::shading

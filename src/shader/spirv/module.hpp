#pragma once

#include <glslang/SPIRV/spirv.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::internal::shader {

using Words = std::vector<std::uint32_t>;

struct Instruction {
    spv::Op op = spv::OpNop;
    Words operands; ///< With the result's type and id, where it has them.

    /// The text that starts at an operand.
    [[nodiscard]] std::string text(std::size_t first) const;
    static Instruction with_text(spv::Op op, std::string_view text);
};

/// SPIR-V, cut into instructions.
struct Module {
    /// Throws Error when the words are not whole instructions after a header.
    explicit Module(std::span<const std::uint32_t> words);

    [[nodiscard]] Words words() const;
    std::uint32_t new_id() { return header[3]++; }

    Words header;
    std::vector<Instruction> instructions;
};

} // namespace diorama::internal::shader

#include "shader/spirv/module.hpp"

#include <diorama/core/error.hpp>

#include <cstring>

namespace diorama::internal::shader {

namespace {
constexpr std::size_t header_words = 5;
}

std::string Instruction::text(std::size_t first) const {
    const std::span<const std::uint32_t> words = std::span(operands).subspan(first);
    const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
    return std::string(bytes.substr(0, bytes.find('\0')));
}

Instruction Instruction::with_text(spv::Op op, std::string_view text) {
    Instruction instruction{op, Words(text.size() / 4 + 1)};
    std::memcpy(instruction.operands.data(), text.data(), text.size());
    return instruction;
}

Module::Module(std::span<const std::uint32_t> words) {
    if (words.size() < header_words) {
        throw Error("the SPIR-V is cut short");
    }
    header.assign(words.begin(), words.begin() + header_words);
    for (words = words.subspan(header_words); !words.empty();) {
        const std::uint32_t count = words[0] >> spv::WordCountShift;
        if (count == 0 || count > words.size()) {
            throw Error("the SPIR-V is damaged or cut short");
        }
        instructions.push_back({static_cast<spv::Op>(words[0] & spv::OpCodeMask),
                                Words(words.begin() + 1, words.begin() + count)});
        words = words.subspan(count);
    }
}

Words Module::words() const {
    Words words = header;
    for (const Instruction& instruction : instructions) {
        words.push_back(static_cast<std::uint32_t>(instruction.operands.size() + 1) << spv::WordCountShift |
                        instruction.op);
        words.insert(words.end(), instruction.operands.begin(), instruction.operands.end());
    }
    return words;
}

} // namespace diorama::internal::shader

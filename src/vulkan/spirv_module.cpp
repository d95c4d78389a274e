#include "vulkan/spirv_module.hpp"

#include <cstring>

namespace diorama::internal::vulkan {

SpirvModule::SpirvModule(std::span<const std::uint32_t> words) : header(words.begin(), words.begin() + 5) {
    for (words = words.subspan(header.size()); !words.empty();) {
        const auto op = static_cast<spv::Op>(words[0] & spv::OpCodeMask);
        const std::uint32_t count = words[0] >> spv::WordCountShift;
        (op == spv::OpFunction || !functions.empty() ? functions : globals)
            .push_back({op, Words(words.begin() + 1, words.begin() + count)});
        words = words.subspan(count);
    }
    globals.push_back({spv::OpCapability, {spv::CapabilityLinkage}});
}

Words SpirvModule::words() const {
    Words words = header;
    for (const std::vector<Instruction>* part : {&globals, &functions}) {
        for (const auto& [op, operands] : *part) {
            if (op != spv::OpNop) {
                words.push_back(static_cast<std::uint32_t>(operands.size() + 1) << spv::WordCountShift | op);
                words.insert(words.end(), operands.begin(), operands.end());
            }
        }
    }
    return words;
}

std::uint32_t SpirvModule::add_type(spv::Op op, Words operands) {
    operands.insert(operands.begin(), new_id());
    return globals.emplace_back(Instruction{op, std::move(operands)}).operands[0];
}

std::uint32_t SpirvModule::add_value(spv::Op op, std::uint32_t type, Words operands) {
    operands.insert(operands.begin(), {type, new_id()});
    return globals.emplace_back(Instruction{op, std::move(operands)}).operands[1];
}

void SpirvModule::decorate(std::uint32_t id, spv::Decoration decoration, std::uint32_t value) {
    globals.push_back({spv::OpDecorate, {id, decoration, value}});
}

void SpirvModule::share(std::uint32_t id, std::string_view name, spv::LinkageType how) {
    Words operands{id, spv::DecorationLinkageAttributes};
    operands.resize(2 + name.size() / 4 + 1);
    std::memcpy(&operands[2], name.data(), name.size());
    operands.push_back(how);
    globals.push_back({spv::OpDecorate, std::move(operands)});
}

std::uint32_t SpirvModule::named(std::string_view name) const {
    for (const auto& [op, operands] : globals) {
        if (op == spv::OpName) {
            // A function's name goes on to list its parameters.
            const std::string_view text = reinterpret_cast<const char*>(&operands[1]);
            if (text.substr(0, text.find('(')) == name) {
                return operands[0];
            }
        }
    }
    return 0;
}

} // namespace diorama::internal::vulkan

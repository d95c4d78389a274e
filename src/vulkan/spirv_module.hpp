#pragma once

#include <glslang/SPIRV/spirv.hpp>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace diorama::internal::vulkan {

using Words = std::vector<std::uint32_t>;

struct Instruction {
    spv::Op op = spv::OpNop;
    Words operands;
};

/// SPIR-V that can be edited. It trusts that what it is made from is valid.
///
/// The linker files what it reads by section, so anything may be added to `globals` in any order, as long as
/// a type or constant comes before its uses.
struct SpirvModule {
    explicit SpirvModule(std::span<const std::uint32_t> words);

    [[nodiscard]] Words words() const;

    std::uint32_t new_id() { return header[3]++; }

    /// Adds a type, and returns its id. One that is there already is merged with it by the linker.
    std::uint32_t add_type(spv::Op op, Words operands = {});
    std::uint32_t add_value(spv::Op op, std::uint32_t type, Words operands = {});
    void decorate(std::uint32_t id, spv::Decoration decoration, std::uint32_t value);

    /// Offers a function or variable to the linker under a name, or asks it for one.
    void share(std::uint32_t id, std::string_view name, spv::LinkageType how);

    /// The variable or function that GLSL gave this name; 0 if none.
    [[nodiscard]] std::uint32_t named(std::string_view name) const;

    Words header;
    std::vector<Instruction> globals; ///< All before the first function.
    std::vector<Instruction> functions;
};

} // namespace diorama::internal::vulkan

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace diorama {

/// A uniform that a material or an effect can set, as a tool needs to know it.
struct DeclaredUniform {
    enum class Kind : std::uint8_t { number, integer, boolean, texture };

    std::string name{};
    Kind kind = Kind::number;
    int width = 1; ///< Numbers to a vector, or to a matrix's column.
    int count = 1; ///< How many of those it has: more than 1 for an array or a matrix.
    /// What it is until it is set: width × count numbers, and none for a texture.
    std::vector<double> initial{};
};

} // namespace diorama

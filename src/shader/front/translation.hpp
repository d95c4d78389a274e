#pragma once

#include "shader/front/preprocessor.hpp"
#include "shader/program.hpp"

#include <set>

namespace diorama::internal::shader {

/// A uniform's initialiser becomes a constant, named this and then the uniform's name.
inline constexpr std::string_view initialiser_prefix = "dio_initial_";

/// A shader as GLSL 4.50 with a `main`, for glslang's relaxed Vulkan rules, which gather loose uniforms in a
/// block.
struct Translation {
    std::string glsl;
    std::vector<Place> lines; ///< Where each line of `glsl` came from.
    std::vector<Image> images;
    std::set<std::string> varyings; ///< Declared for a vertex shader to set, and left out.

    /// For a line of `glsl`, from 1.
    [[nodiscard]] Place place_of(int line) const {
        const auto index = static_cast<std::size_t>(line - 1);
        return index < lines.size() ? lines[index] : Place();
    }
};

Translation translate(const Source& source);

} // namespace diorama::internal::shader

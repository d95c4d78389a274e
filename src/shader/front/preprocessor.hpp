#pragma once

#include "shader/front/tokens.hpp"

#include <diorama/shader/shader.hpp>

namespace diorama::internal::shader {

/// A shader after its directives have been obeyed.
struct Source {
    Files files;
    Tokens tokens;
    std::vector<Tokens> pragmas; ///< What follows each `#pragma`; never empty.
};

Source preprocess(std::string_view text, const ShaderOrigin& origin);

} // namespace diorama::internal::shader

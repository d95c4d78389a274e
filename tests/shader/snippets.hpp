#pragma once

#include "shader/program.hpp"
#include "support/errors.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <string>
#include <vector>

namespace diorama::test {

using namespace internal;

/// Declarations, and then an `effect` whose body starts on the next line.
inline std::string with_effect(const std::string& declarations, const std::string& body = "return color;") {
    return declarations + "\nvec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) { " + body + "\n}\n";
}

inline Shader compiled(const std::string& declarations, const std::string& body = "return color;") {
    return Shader::compile(with_effect(declarations, body));
}

inline std::vector<std::string> uniform_names(const Shader& made) {
    std::vector<std::string> names;
    for (const DeclaredUniform& uniform : made.uniforms()) {
        names.push_back(uniform.name);
    }
    return names;
}

inline const shader::Program& program_of(const Shader& made) {
    return *shader::Slot::of(made).program;
}

inline shader::Uniform uniform_of(const Shader& made, const std::string& name) {
    const auto found = std::ranges::find(program_of(made).uniforms, name, &shader::Uniform::name);
    return found != program_of(made).uniforms.end() ? *found : throw std::runtime_error("no uniform " + name);
}

/// A uniform's numbers before anything sets it: element by element, and column by column.
inline std::vector<double> default_of(const Shader& made, const std::string& name) {
    const shader::Uniform uniform = uniform_of(made, name);
    std::vector<double> numbers;
    for (std::uint32_t element = 0; element < std::max(uniform.elements, 1U); ++element) {
        for (std::uint32_t i = 0; i < uniform.columns * uniform.rows; ++i) {
            const std::uint32_t word =
                program_of(made).defaults.at(uniform.offset + element * uniform.element_stride +
                                             i / uniform.rows * uniform.column_stride + i % uniform.rows);
            numbers.push_back(uniform.scalar == shader::Scalar::real ? double{std::bit_cast<float>(word)}
                                                                     : static_cast<std::int32_t>(word));
        }
    }
    return numbers;
}

inline ::testing::AssertionResult is_refused(const std::string& source,
                                             std::initializer_list<std::string_view> words) {
    return fails_with([&] { Shader::compile(source, {.file = "mine.glsl", .log = {}}); }, words);
}

} // namespace diorama::test

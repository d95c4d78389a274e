#include <diorama/shader/shader.hpp>

#include "shader/program.hpp"

#include <bit>

namespace diorama {

using namespace internal;

namespace {

using shader::Scalar;

double number_in(std::uint32_t word, Scalar scalar) {
    if (scalar == Scalar::real) {
        return std::bit_cast<float>(word);
    }
    return scalar == Scalar::integer ? static_cast<double>(std::bit_cast<std::int32_t>(word)) : word;
}

DeclaredUniform describe(const shader::Uniform& uniform, const std::vector<std::uint32_t>& block) {
    using Kind = DeclaredUniform::Kind;
    const std::uint32_t elements = std::max(uniform.elements, 1U);
    DeclaredUniform result{uniform.name,
                           uniform.scalar == Scalar::real      ? Kind::number
                           : uniform.scalar == Scalar::boolean ? Kind::boolean
                                                               : Kind::integer,
                           static_cast<int>(uniform.rows), static_cast<int>(uniform.columns * elements)};
    for (std::uint32_t element = 0; element < elements; ++element) {
        for (std::uint32_t column = 0; column < uniform.columns; ++column) {
            const std::uint32_t first =
                uniform.offset + element * uniform.element_stride + column * uniform.column_stride;
            for (std::uint32_t row = 0; row < uniform.rows; ++row) {
                result.initial.push_back(number_in(block.at(first + row), uniform.scalar));
            }
        }
    }
    return result;
}

} // namespace

std::vector<DeclaredUniform> Shader::uniforms() const {
    std::vector<DeclaredUniform> list;
    if (!*this) {
        return list;
    }
    const shader::Program& program = *slot_->program;
    for (const shader::Uniform& uniform : program.uniforms) {
        if (uniform.given == shader::Given::none) {
            list.push_back(describe(uniform, program.defaults));
        }
    }
    for (const shader::Image& image : program.images) {
        if (image.given == shader::Given::none) {
            list.push_back({image.name, DeclaredUniform::Kind::texture});
        }
    }
    return list;
}

} // namespace diorama

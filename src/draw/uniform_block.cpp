#include "draw/uniform_block.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace diorama::internal::draw {
namespace {

using shader::Given;
using shader::Scalar;
using shader::Uniform;
using Value = Uniforms::Entry;

template <class Declared>
const Declared* find(const std::vector<Declared>& list, std::string_view name) {
    const auto found = std::ranges::find(list, name, &Declared::name);
    return found != list.end() && found->given == Given::none ? &*found : nullptr;
}

std::string type_name(const Uniform& uniform) {
    constexpr std::array scalars{"float", "int", "uint", "bool"};
    constexpr std::array prefixes{"", "i", "u", "b"};
    const auto scalar = static_cast<std::size_t>(uniform.scalar);
    std::string name = scalars.at(scalar);
    if (uniform.columns > 1) {
        name = uniform.columns == uniform.rows ? fmt::format("mat{}", uniform.rows)
                                               : fmt::format("mat{}x{}", uniform.columns, uniform.rows);
    } else if (uniform.rows > 1) {
        name = fmt::format("{}vec{}", prefixes.at(scalar), uniform.rows);
    }
    return uniform.elements == 0 ? name : fmt::format("{}[{}]", name, uniform.elements);
}

std::string describe(const Value& value) {
    const std::size_t count = value.numbers.size() / std::max<std::size_t>(value.width, 1);
    if (value.width == 0) {
        return "a texture";
    }
    const std::string item = value.colors       ? "colour"
                             : value.width == 1 ? "number"
                                                : fmt::format("{}-number vector", value.width);
    return count == 1 ? "a " + item : fmt::format("{} {}s", count, item);
}

std::uint32_t word(Scalar scalar, double number) {
    if (scalar == Scalar::real) {
        return std::bit_cast<std::uint32_t>(static_cast<float>(number));
    }
    return scalar == Scalar::boolean ? std::uint32_t{number != 0}
                                     : static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
}

bool holds(Scalar scalar, double number) {
    const bool whole = number == std::floor(number);
    switch (scalar) {
    case Scalar::integer:
        return whole && number >= -0x1p31 && number < 0x1p31;
    case Scalar::natural:
        return whole && number >= 0 && number < 0x1p32;
    case Scalar::boolean:
        return number == 0 || number == 1;
    default:
        return std::abs(number) <= std::numeric_limits<float>::max();
    }
}

/// How many of a value's numbers go to each column of a uniform; 0 when it does not fit. One number stands
/// for a pair, a colour fits with or without its alpha, and an array may be given only its first elements.
std::size_t column_width(const Uniform& uniform, const Value& value) {
    const std::size_t count = value.numbers.size();
    const bool vector = uniform.columns == 1 && uniform.elements == 0;
    const bool named_color = uniform.name.ends_with("color") || uniform.name.ends_with("colour");
    if (vector && ((count == 1 && uniform.rows == 2) || (count == 3 && uniform.rows == 4 && named_color))) {
        return count;
    }
    const std::size_t width = value.width == 1 ? uniform.rows : value.width;
    const std::size_t element = width * uniform.columns;
    const bool fits = (width == uniform.rows || (value.colors && uniform.rows == 3)) &&
                      count % element == 0 &&
                      (uniform.elements == 0 ? count == element : count <= element * uniform.elements);
    return fits ? width : 0;
}

void put_numbers(const Uniform& uniform, const Value& value, std::size_t width,
                 std::span<std::uint32_t> words) {
    for (std::size_t column = 0; column < value.numbers.size() / width; ++column) {
        const std::span<const double> numbers = std::span(value.numbers).subspan(column * width, width);
        const std::size_t start = uniform.offset + column / uniform.columns * uniform.element_stride +
                                  column % uniform.columns * uniform.column_stride;
        for (std::size_t row = 0; row < uniform.rows; ++row) {
            words[start + row] = word(uniform.scalar, row < width  ? numbers[row]
                                                      : width == 1 ? numbers[0]
                                                                   : 1);
        }
    }
}

} // namespace

std::string undeclared(std::string_view name, std::span<const Shader* const> shaders) {
    std::string known;
    for (const Shader* shader : shaders) {
        for (const DeclaredUniform& uniform : shader->uniforms()) {
            known += (known.empty() ? "" : ", ") + uniform.name;
        }
    }
    const bool one = shaders.size() == 1;
    return fmt::format("{} uniform \"{}\"; {} {}",
                       one ? fmt::format("the shader \"{}\" has no", shaders[0]->name())
                           : "no pass declares the",
                       name, one ? "it has" : "they have", known.empty() ? "none" : known);
}

bool put(const shader::Slot& shader, const Value& value, std::span<std::uint32_t> words,
         std::span<TextureId> textures) {
    const shader::Program& program = *shader.program;
    const shader::Image* image = find(program.images, value.name);
    const Uniform* uniform = find(program.uniforms, value.name);
    if (image != nullptr && value.width == 0) {
        if (!textures.empty()) {
            textures[image - program.images.data()] = value.texture;
        }
        return true;
    }
    const std::size_t width = uniform != nullptr && value.width != 0 ? column_width(*uniform, value) : 0;
    const auto unfit = std::ranges::find_if_not(
        value.numbers, [&](double number) { return width == 0 || holds(uniform->scalar, number); });
    if (width != 0 && unfit == value.numbers.end()) {
        if (!words.empty()) {
            put_numbers(*uniform, value, width, words);
        }
        return true;
    }
    if (std::ranges::count(shader.retired, value.name) != 0) {
        return true;
    }
    if (image == nullptr && uniform == nullptr) {
        return false;
    }
    throw Error({}, value.name,
                fmt::format("the shader \"{}\" declares the uniform \"{}\" as {}, which cannot hold {}",
                            program.name, value.name, image != nullptr ? "a texture" : type_name(*uniform),
                            width != 0 ? fmt::format("{}", *unfit) : describe(value)));
}

void put(const Uniform& uniform, const std::array<double, 4>& numbers, std::span<std::uint32_t> words) {
    for (std::size_t row = 0; row < uniform.rows; ++row) {
        const double limit = uniform.scalar == Scalar::real ? std::numeric_limits<float>::max() : 0x1p31 - 1;
        words[uniform.offset + row] = word(uniform.scalar, std::clamp(numbers.at(row), -limit, limit));
    }
}

double magnitude(const Uniform& uniform, std::span<const std::uint32_t> words) {
    double largest = 0;
    for (const std::uint32_t bits : words.subspan(uniform.offset, uniform.rows)) {
        const double number = uniform.scalar == Scalar::real ? std::bit_cast<float>(bits)
                                                             : static_cast<double>(std::bit_cast<int>(bits));
        largest = std::max(largest, std::abs(number));
    }
    return largest;
}

} // namespace diorama::internal::draw

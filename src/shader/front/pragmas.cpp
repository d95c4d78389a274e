#include "shader/front/pragmas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace diorama::internal::shader {

namespace {

float number_in(const Token& token, float most, const Files& files) {
    float value = 0;
    const char* end = token.text.data() + token.text.size();
    const std::from_chars_result read = std::from_chars(token.text.data(), end, value);
    if (token.kind != TokenKind::number || read.ec != std::errc() || read.ptr != end || value > most) {
        throw files.error(token.place,
                          fmt::format("expected a number from 0 to {}, not '{}'", most, token.text));
    }
    return value;
}

void set_growth(TokenSpan words, Program& program, const Files& files) {
    for (const Token& word : words) {
        if (!word.is_word()) {
            program.grow_texels =
                std::min(program.grow_texels + number_in(word, most_growth, files), most_growth);
            continue;
        }
        const auto uniform = std::ranges::find(program.uniforms, word.text, &Uniform::name);
        if (uniform == program.uniforms.end() || uniform->given != Given::none) {
            throw files.error(
                word.place, fmt::format("#pragma grow names '{}', which is none of the shader's own uniforms",
                                        word.text));
        }
        program.grow_uniforms.push_back(static_cast<std::uint32_t>(uniform - program.uniforms.begin()));
    }
}

void set_steps(TokenSpan words, Place place, Program& program, const Files& files) {
    program.steps.clear();
    for (const Token& word : words) {
        program.steps.push_back(number_in(word, 1, files));
    }
    if (!are_sound_steps(program.steps)) {
        throw files.error(
            place,
            fmt::format("#pragma steps needs 1 to {} fractions above 0, of which the last is 1", most_steps));
    }
}

} // namespace

void obey_pragmas(const Source& source, Program& program) {
    for (const Tokens& pragma : source.pragmas) {
        const Token& name = pragma[0];
        const TokenSpan rest = TokenSpan(pragma).subspan(1);
        if (name == "straight" || name == "premultiplied") {
            const Alpha alpha = name == "straight" ? Alpha::straight : Alpha::premultiplied;
            if (program.alpha != Alpha::by_use && program.alpha != alpha) {
                throw source.files.error(name.place, "a shader cannot be both straight and premultiplied");
            }
            program.alpha = alpha;
        } else if (name == "grow") {
            set_growth(rest, program, source.files);
        } else if (name == "steps") {
            set_steps(rest, name.place, program, source.files);
        }
    }
}

} // namespace diorama::internal::shader

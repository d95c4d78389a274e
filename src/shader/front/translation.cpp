#include "shader/front/translation.hpp"

#include "shader/embedded.hpp"
#include "shader/front/words.hpp"
#include "shader/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace diorama::internal::shader {

namespace {

/// The declarations and functions outside all brackets, each with its last `;` or `}`.
std::vector<TokenSpan> top_level(TokenSpan tokens) {
    std::vector<TokenSpan> items;
    std::size_t start = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const bool body = tokens[i] == "{" && i > 0 && tokens[i - 1] == ")";
        if (bracket_step(tokens[i]) > 0) {
            i = std::min(closing_bracket(tokens, i), tokens.size() - 1);
        }
        if (body || tokens[i] == ";" || i + 1 == tokens.size()) {
            items.push_back(tokens.subspan(start, i + 1 - start));
            start = i + 1;
        }
    }
    return items;
}

/// Takes the `[…]`s from the start of `tokens`.
TokenSpan take_sizes(TokenSpan& tokens) {
    std::size_t end = 0;
    while (end < tokens.size() && tokens[end] == "[") {
        end = std::min(closing_bracket(tokens, end) + 1, tokens.size());
    }
    return std::exchange(tokens, tokens.subspan(end)).first(end);
}

/// One name of a declaration such as `uniform float[2] a[3] = …, b;`.
struct Variable {
    Token name;
    std::string type;
    std::string sizes;
    TokenSpan initialiser; ///< With its `=`.
};

class Translator {
public:
    explicit Translator(const Source& source) : source_(source) {}

    Translation run() {
        result_.glsl = embedded_file("front/prelude.glsl");
        result_.lines.resize(std::ranges::count(result_.glsl, '\n') + 1);
        result_.images.push_back({.name = "MainTex", .given = Given::own});
        const std::vector<TokenSpan> items = top_level(source_.tokens);
        for (const TokenSpan item : items) {
            if (item[0] != ";" && item[0] != "precision" && !declare_inputs(item)) {
                declare_used_inputs(item);
                note_function(item);
                write(item);
            }
        }
        write_main();
        return std::move(result_);
    }

private:
    [[nodiscard]] Error error(Place place, std::string cause) const {
        return source_.files.error(place, as_written(std::move(cause)));
    }

    void write(std::string_view text, Place place) {
        if (place != result_.lines.back()) {
            result_.glsl += '\n';
            result_.lines.push_back(place);
        }
        result_.glsl += text;
        result_.glsl += ' ';
    }

    void write(TokenSpan tokens) {
        for (const Token& token : tokens) {
            write(token.text, token.place);
        }
    }

    /// Sizes are written as one text, since they are written twice.
    static std::string joined(TokenSpan tokens) {
        std::string text;
        for (const Token& token : tokens) {
            text += token.text + ' ';
        }
        return text;
    }

    /// Rewrites a declaration of uniforms or varyings, and returns false for anything else.
    bool declare_inputs(TokenSpan item) {
        bool uniform = false;
        bool varying = false;
        TokenSpan rest = item;
        while (rest.size() > 1 && is_listed(rest[0].text, " layout uniform varying in attribute flat smooth "
                                                          "noperspective centroid invariant buffer out ")) {
            if (rest[0] == "buffer" || rest[0] == "out") {
                throw error(rest[0].place, fmt::format("'{}' variables are not supported", rest[0].text));
            }
            uniform = uniform || rest[0] == "uniform";
            varying = varying || is_listed(rest[0].text, " varying in attribute ");
            rest =
                rest.subspan(rest[0] == "layout" ? std::min(closing_bracket(rest, 1) + 1, rest.size()) : 1);
        }
        if (!uniform && !varying) {
            return false;
        }
        for (const Variable& variable : variables_of(rest, item[0].place)) {
            if (const StandardInput* input = find_input(variable.name.text)) {
                declare_standard(*input, variable);
            } else if (uniform) {
                declare_uniform(variable);
            } else {
                result_.varyings.insert(variable.name.text);
            }
        }
        return true;
    }

    /// From a declaration's type on. A struct that is defined there is written out.
    std::vector<Variable> variables_of(TokenSpan rest, Place place) {
        if (rest.size() < 3 || !rest[0].is_word() || rest.back() != ";") {
            throw error(place, "expected a type, a name and ';'");
        }
        if (rest[1] == "{") {
            throw error(place, "blocks are not supported: declare each uniform on its own");
        }
        rest = rest.first(rest.size() - 1);
        std::string type = rest[0].text;
        std::size_t type_length = 1;
        if (type == "struct") {
            const std::size_t open = rest[1] == "{" ? 1 : 2;
            type = rest[1].text;
            type_length = std::min(closing_bracket(rest, open) + 1, rest.size());
            write(rest.first(type_length));
            write(";", place);
        }
        rest = rest.subspan(type_length);
        const std::string type_sizes = joined(take_sizes(rest));
        std::vector<Variable> variables;
        for (const TokenSpan part : split_at_commas(rest)) {
            if (part.empty() || !part[0].is_word()) {
                throw error(place, "expected a name after " + type);
            }
            TokenSpan tail = part.subspan(1);
            const std::string sizes = joined(take_sizes(tail)) + type_sizes;
            if (!tail.empty() && tail[0] != "=") {
                throw error(part[0].place, fmt::format("expected ';' after '{}'", part[0].text));
            }
            variables.push_back({part[0], type, sizes, tail});
        }
        return variables;
    }

    void declare_standard(const StandardInput& input, Variable variable) {
        if (!is_listed(variable.type, input.types) || !variable.sizes.empty()) {
            throw error(variable.name.place, fmt::format("'{}' must be a {}", input.name, usual_type(input)));
        }
        if (!input.in_prelude && !declared_.contains(variable.name.text)) {
            variable.initialiser = {};
            declare_uniform(variable);
        }
    }

    static std::string usual_type(const StandardInput& input) {
        return std::string(input.types.substr(1, input.types.find(' ', 1) - 1));
    }

    /// A standard input needs no declaration.
    void declare_used_inputs(TokenSpan item) {
        for (const Token& token : item) {
            if (const StandardInput* input = token.is_word() ? find_input(token.text) : nullptr) {
                declare_standard(*input, {.name = token, .type = usual_type(*input)});
            }
        }
    }

    void declare_uniform(const Variable& variable) {
        const std::string& name = variable.name.text;
        const Place place = variable.name.place;
        if (!declared_.insert(name).second) {
            throw error(place, fmt::format("the uniform '{}' is declared twice", name));
        }
        if (variable.type == "sampler2D") {
            declare_image(variable);
            return;
        }
        std::string sizes = variable.sizes;
        if (!variable.initialiser.empty()) {
            write(fmt::format("const {} {}{} {}", variable.type, initialiser_prefix, name, sizes), place);
            write(variable.initialiser);
            write(";", variable.initialiser.back().place);
            if (sizes.starts_with("[ ]")) {
                sizes.insert(1, fmt::format("{}{}.length()", initialiser_prefix, name));
            }
        }
        if (sizes.find("[ ]") != std::string::npos) {
            throw error(place, fmt::format("the array '{}' needs a size", name));
        }
        write(fmt::format("uniform {} {} {};", variable.type, name, sizes), place);
    }

    void declare_image(const Variable& variable) {
        const Token& name = variable.name;
        if (!variable.sizes.empty() || !variable.initialiser.empty()) {
            throw error(name.place,
                        fmt::format("the image '{}' cannot be an array or have a value", name.text));
        }
        if (result_.images.size() == most_images) {
            throw error(name.place,
                        fmt::format("'{}' is past the limit of {} images, counting the shader's own",
                                    name.text, most_images));
        }
        result_.images.push_back({.name = as_written(name.text), .given = given_to(name.text)});
        write(fmt::format("layout(binding = {}) uniform sampler2D {};", result_.images.size(), name.text),
              name.place);
    }

    void note_function(TokenSpan item) {
        if (item.size() < 5 || item[2] != "(" || item.back() == ";") {
            return;
        }
        if (item[1] == "effect" || (item[1] == "effects" && effect_.empty())) {
            effect_ = item;
        }
    }

    void write_main() {
        if (effect_.empty() || (effect_[0] != "vec4" && effect_[0] != "void")) {
            throw error(effect_.empty() ? Place() : effect_[0].place,
                        "a shader must define vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel)");
        }
        // The arguments are variables, so that a parameter may be `inout`.
        const bool bare = effect_[3] == ")" || effect_[3] == "void";
        const std::string call =
            fmt::format("{}({});", effect_[1].text, bare ? "" : "dio_first, MainTex, dio_second, dio_third");
        const Place place = source_.tokens.back().place;
        if (source_.tokens.back() != "}" && source_.tokens.back() != ";") {
            throw error(place,
                        fmt::format("the shader ends too soon, after '{}'", source_.tokens.back().text));
        }
        write("void main() { vec4 dio_first = dio_color; vec2 dio_second = dio_uv, dio_third = "
              "dio_FragCoord.xy;",
              effect_[1].place);
        write(effect_[0] == "void" ? call + " dio_result = love_Canvases[0]; }"
                                   : "dio_result = " + call + " }",
              effect_[1].place);
    }

    const Source& source_;
    Translation result_;
    std::set<std::string> declared_;
    TokenSpan effect_;
};

} // namespace

Translation translate(const Source& source) {
    return Translator(source).run();
}

} // namespace diorama::internal::shader

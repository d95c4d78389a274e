#include "shader/front/bulk.hpp"

#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace diorama::internal::shader {

namespace {

constexpr int most_operators = 1024;
constexpr std::size_t most_functions = 1024;
constexpr std::size_t most_members = 1024;
constexpr std::size_t most_constant_bulk = std::size_t{1} << 20;

using Weights = std::unordered_map<std::string, std::size_t>;

std::size_t weight_of(const Token& token, const Weights& weights) {
    const auto found = weights.find(token.text);
    return found == weights.end() ? 1 : found->second;
}

void check_brackets(const Source& source) {
    std::vector<const Token*> open;
    std::size_t functions = 0;
    for (const Token& token : source.tokens) {
        const int step = bracket_step(token);
        if (step > 0) {
            open.push_back(&token);
        } else if (step < 0 && open.empty()) {
            throw source.files.error(token.place, fmt::format("this '{}' closes nothing", token.text));
        } else if (step < 0 && !is_listed(open.back()->text + token.text, " () [] {} ")) {
            const Place place = *open.back() == "{" ? token.place : open.back()->place;
            throw source.files.error(place,
                                     fmt::format("'{}' is closed by '{}'", open.back()->text, token.text));
        } else if (step < 0) {
            open.pop_back();
        }
        // glslang's search for recursion takes the cube of their number.
        if (token == "}" && open.empty() && ++functions > most_functions) {
            throw source.files.error(
                token.place, fmt::format("the shader is past the limit of {} functions", most_functions));
        }
        if (open.size() > limits::nesting) {
            throw source.files.error(token.place,
                                     fmt::format("brackets nest past the limit of {}", limits::nesting));
        }
    }
    if (!open.empty()) {
        throw source.files.error(open.back()->place,
                                 fmt::format("this '{}' is never closed", open.back()->text));
    }
}

/// Whether the bracket at `i` holds arguments or an initialiser list, whose commas are not operators.
bool opens_list(TokenSpan tokens, std::size_t i, bool in_list) {
    const Token& before = tokens[std::max<std::size_t>(i, 1) - 1];
    if (tokens[i] == "{") {
        return in_list || before == "=";
    }
    return tokens[i] == "(" &&
           (before == "]" ||
            (before.is_word() && !is_listed(before.text, " return if else for while do switch case ")));
}

/// Each operator may make a statement's tree a level deeper, and glslang walks trees by recursion.
void check_operators(const Source& source) {
    struct Level {
        bool list = false;
        int operators = 0;
        int deepest_within = 0;
        int deepest_before = 0;

        [[nodiscard]] int depth() const { return std::max(deepest_before, operators + deepest_within); }
        void start_anew() { *this = {.list = list, .deepest_before = depth()}; }
    };
    std::vector<Level> levels(1);
    for (std::size_t i = 0; i < source.tokens.size(); ++i) {
        const Token& token = source.tokens[i];
        if (token == ";" || (token == "," && levels.back().list)) {
            levels.back().start_anew();
        } else if (bracket_step(token) < 0) {
            const int depth = levels.back().depth();
            levels.pop_back();
            levels.back().deepest_within = std::max(levels.back().deepest_within, depth);
        } else if (token.kind == TokenKind::symbol) {
            ++levels.back().operators;
        }
        if (levels.back().depth() > most_operators) {
            throw source.files.error(
                token.place, fmt::format("an expression is past the limit of {} operators", most_operators));
        }
        if (token == "}") {
            levels.back().start_anew();
        } else if (bracket_step(token) > 0) {
            levels.push_back({.list = opens_list(source.tokens, i, levels.back().list)});
        }
    }
}

/// Structs of structs double with each line. Returns the members of each, with those within them.
Weights check_structs(const Source& source) {
    const TokenSpan tokens = source.tokens;
    Weights members;
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        if (tokens[i] != "struct") {
            continue;
        }
        const std::size_t open = tokens[i + 1] == "{" ? i + 1 : i + 2;
        const std::size_t close = closing_bracket(tokens, open);
        std::size_t total = 1;
        std::size_t each = 1;
        for (const Token& token : tokens.subspan(open, close - open)) {
            if (token == "struct" || token == "sampler2D") {
                throw source.files.error(token.place,
                                         "a struct cannot hold an image or define another struct");
            }
            // Depth is slow as well, so each level counts double.
            each = std::max(each, 2 * weight_of(token, members) - 1);
            total += token == "," || token == ";" ? each : 0;
            each = token == ";" ? 1 : each;
        }
        if (total > most_members) {
            throw source.files.error(
                tokens[i].place,
                fmt::format("a struct is past the limit of {} members, or nests too deep", most_members));
        }
        members[tokens[i + 1].text] = std::max(total, weight_of(tokens[i + 1], members));
    }
    return members;
}

/// Constant arrays and structs that are made of earlier ones double too, and the parser spells them out.
void check_constants(const Source& source, const Weights& structs) {
    const TokenSpan tokens = source.tokens;
    Weights weights;
    std::size_t total = 0;
    const Token* name = nullptr; // Of the array or struct whose initialiser this is.
    std::size_t weight = 0;
    bool declaring = false;
    bool aggregate = false;
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        depth += bracket_step(token);
        total += weight_of(token, weights) - 1;
        weight += weight_of(token, weights);
        if (total > most_constant_bulk) {
            throw source.files.error(token.place,
                                     fmt::format("the shader's constants are past the limit of {} "
                                                 "numbers",
                                                 most_constant_bulk));
        }
        if (token == "const" && !declaring) {
            declaring = true;
            aggregate = false;
            depth = 0;
        } else if (declaring && (depth < 0 || (depth == 0 && (token == ";" || token == ",")))) {
            if (aggregate && name != nullptr) {
                weights[name->text] = weight;
            }
            name = nullptr;
            declaring = token == ",";
        } else if (declaring && depth == 0 && token.is_word() && name == nullptr && i + 1 < tokens.size()) {
            aggregate =
                aggregate || tokens[i + 1] == "[" || token == "struct" || structs.contains(token.text);
            std::size_t after = i + 1;
            while (after < tokens.size() && tokens[after] == "[") {
                after = closing_bracket(tokens, after) + 1;
            }
            if (after < tokens.size() && tokens[after] == "=") {
                name = &token;
                weight = 1;
            }
        }
    }
}

} // namespace

void check_bulk(const Source& source) {
    check_brackets(source);
    check_operators(source);
    check_constants(source, check_structs(source));
}

} // namespace diorama::internal::shader

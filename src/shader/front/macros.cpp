#include "shader/front/macros.hpp"

#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace diorama::internal::shader {

Token Macros::Pending::take() {
    close_finished();
    Token token = std::move(tokens.back());
    tokens.pop_back();
    return token;
}

void Macros::Pending::close_finished() {
    for (; !open.empty() && open.back().tokens_after >= tokens.size(); open.pop_back()) {
        open.back().macro->expanding = false;
    }
}

void Macros::define(TokenSpan line) {
    const Token& name = line[0];
    Macro macro;
    std::size_t body = 1;
    if (line.size() > 1 && line[1] == "(" && !line[1].after_space) {
        const std::size_t close = closing_bracket(line, 1);
        if (close == line.size()) {
            throw files_.error(name.place, fmt::format("the parameters of '{}' lack a ')'", name.text));
        }
        for (const TokenSpan parameter : split_at_commas(line.subspan(2, close - 2))) {
            if (parameter.size() == 1 && parameter[0].is_word() &&
                macro.parameters.size() < limits::nesting) {
                macro.parameters.push_back(parameter[0].text);
            } else if (close > 2) {
                throw files_.error(name.place, fmt::format("the parameters of '{}' must be names, {} at most",
                                                           name.text, limits::nesting));
            }
        }
        macro.takes_arguments = true;
        body = close + 1;
    }
    macro.body.assign(line.begin() + static_cast<std::ptrdiff_t>(body), line.end());
    macros_[name.text] = std::move(macro);
}

void Macros::spend(std::size_t tokens, Place place) {
    spent_ += tokens;
    if (spent_ > most_tokens) {
        throw files_.error(place,
                           fmt::format("with its macros and includes, the shader is past the limit of {} "
                                       "tokens",
                                       most_tokens));
    }
}

Tokens Macros::expand(TokenSpan tokens, int depth) {
    Pending pending{.tokens = Tokens(tokens.rbegin(), tokens.rend())};
    Tokens result;
    while (!pending.tokens.empty()) {
        Token token = pending.take();
        if (token == "__LINE__") {
            token = {
                .text = std::to_string(token.place.line), .place = token.place, .kind = TokenKind::number};
        }
        const auto found = token.is_word() ? macros_.find(token.text) : macros_.end();
        Macro* macro = found == macros_.end() ? nullptr : &found->second;
        token.spent = token.spent || (macro != nullptr && macro->expanding);
        const bool called = !pending.tokens.empty() && pending.tokens.back() == "(";
        if (macro == nullptr || token.spent || (macro->takes_arguments && !called)) {
            result.push_back(std::move(token));
            continue;
        }
        if (depth >= limits::nesting) {
            throw files_.error(token.place, fmt::format("macros nest past the limit of {}", limits::nesting));
        }
        const Tokens arguments = macro->takes_arguments ? take_arguments(pending, token) : Tokens();
        const Tokens text = substitute(*macro, token, arguments, depth);
        macro->expanding = true;
        pending.open.push_back({macro, pending.tokens.size()});
        pending.tokens.insert(pending.tokens.end(), text.rbegin(), text.rend());
    }
    pending.close_finished();
    return result;
}

Tokens Macros::take_arguments(Pending& pending, const Token& name) {
    Tokens arguments;
    pending.take();
    for (int depth = 1; !pending.tokens.empty();) {
        Token token = pending.take();
        depth += bracket_step(token);
        if (depth == 0) {
            spend(arguments.size(), name.place);
            return arguments;
        }
        arguments.push_back(std::move(token));
    }
    throw files_.error(name.place, fmt::format("the arguments of '{}' lack a ')'", name.text));
}

Tokens Macros::substitute(const Macro& macro, const Token& name, TokenSpan arguments, int depth) {
    const std::vector<TokenSpan> given = split_at_commas(arguments);
    if (given.size() != macro.parameters.size() && !(arguments.empty() && macro.parameters.empty())) {
        throw files_.error(name.place, fmt::format("the macro '{}' takes {} arguments, not {}", name.text,
                                                   macro.parameters.size(), given.size()));
    }
    Tokens text;
    for (std::size_t i = 0; i < macro.body.size(); ++i) {
        if (macro.body[i] == "##") {
            continue;
        }
        const bool joins_last = i > 0 && macro.body[i - 1] == "##";
        const bool joins_next = i + 1 < macro.body.size() && macro.body[i + 1] == "##";
        Tokens part{macro.body[i]};
        part[0].place = name.place;
        const auto parameter = std::ranges::find(macro.parameters, macro.body[i].text);
        if (parameter != macro.parameters.end()) {
            const TokenSpan argument = given[parameter - macro.parameters.begin()];
            spend(argument.size(), name.place);
            part = joins_last || joins_next ? Tokens(argument.begin(), argument.end())
                                            : expand(argument, depth + 1);
        }
        spend(1, name.place);
        const bool joined = joins_last && !text.empty() && !part.empty();
        if (joined) {
            paste(text.back(), part[0]);
        }
        text.insert(text.end(), part.begin() + (joined ? 1 : 0), part.end());
    }
    return text;
}

void Macros::paste(Token& left, const Token& right) const {
    left.text += right.text;
    left.spent = false;
    if (left.text.size() > longest_token) {
        throw files_.error(left.place,
                           fmt::format("## makes a word past the limit of {} letters", longest_token));
    }
}

} // namespace diorama::internal::shader

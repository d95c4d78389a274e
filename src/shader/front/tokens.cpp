#include "shader/front/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace diorama::internal::shader {

namespace {

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_in_word(char letter) {
    return is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

std::size_t line_end_length(std::string_view text) {
    if (text.starts_with("\r\n")) {
        return 2;
    }
    return text.starts_with('\n') || text.starts_with('\r') ? 1 : 0;
}

std::size_t number_length(std::string_view text) {
    const bool hex = text.starts_with("0x") || text.starts_with("0X");
    std::size_t length = 1;
    for (; length < text.size(); ++length) {
        const char letter = text[length];
        const bool after_e = !hex && (text[length - 1] == 'e' || text[length - 1] == 'E');
        if (!is_in_word(letter) && letter != '.' && !(after_e && (letter == '+' || letter == '-'))) {
            break;
        }
    }
    return length;
}

/// The kind and length of the token that `text` starts with.
std::pair<TokenKind, std::size_t> measure(std::string_view text) {
    if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]))) {
        return {TokenKind::number, number_length(text)};
    }
    if (is_in_word(text[0])) {
        return {TokenKind::word, std::ranges::find_if_not(text, is_in_word) - text.begin()};
    }
    if (text[0] == '"') {
        const std::size_t end = text.find_first_of("\"\r\n", 1);
        if (end != std::string_view::npos && text[end] == '"') {
            return {TokenKind::quoted, end + 1};
        }
    }
    constexpr std::string_view symbols =
        " <<= >>= ++ -- << >> <= >= == != && || ^^ += -= *= /= %= &= |= ^= ## "
        "+ - * / % < > = ! ~ & | ^ ? : ; , . ( ) [ ] { } # ";
    for (std::size_t length = std::min<std::size_t>(3, text.size()); length > 0; --length) {
        if (is_listed(text.substr(0, length), symbols)) {
            return {TokenKind::symbol, length};
        }
    }
    return {TokenKind::stray, 1};
}

class Scanner {
public:
    Scanner(std::string_view text, std::uint32_t file, const Files& files)
        : rest_(text), place_{file, 1}, files_(files) {}

    Tokens scan() {
        Tokens tokens;
        while (!rest_.empty()) {
            if (skip_space()) {
                after_space_ = true;
                continue;
            }
            const auto [kind, length] = measure(rest_);
            if (length > longest_token && kind != TokenKind::quoted) {
                throw files_.error(place_,
                                   fmt::format("a word is past the limit of {} letters", longest_token));
            }
            if (tokens.size() == most_tokens) {
                throw files_.error(place_,
                                   fmt::format("the shader is past the limit of {} tokens", most_tokens));
            }
            tokens.push_back({.text = std::string(rest_.substr(0, length)),
                              .place = place_,
                              .kind = kind,
                              .starts_line = std::exchange(starts_line_, false),
                              .after_space = std::exchange(after_space_, false)});
            rest_.remove_prefix(length);
        }
        return tokens;
    }

private:
    bool skip(std::string_view start) {
        const bool found = rest_.starts_with(start);
        rest_.remove_prefix(found ? start.size() : 0);
        return found;
    }

    bool skip_line_end() {
        const std::size_t length = line_end_length(rest_);
        rest_.remove_prefix(length);
        place_.line += length > 0 ? 1 : 0;
        return length > 0;
    }

    bool skip_space() {
        if (skip_line_end()) {
            starts_line_ = true;
            return true;
        }
        if (rest_[0] == '\\' && line_end_length(rest_.substr(1)) > 0) {
            return skip("\\") && skip_line_end();
        }
        if (skip("//")) {
            rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
            return true;
        }
        if (skip("/*")) {
            skip_comment();
            return true;
        }
        // A byte-order mark, and the no-break space of code that was copied from a web page.
        return skip(" ") || skip("\t") || skip("\f") || skip("\v") || skip("\xEF\xBB\xBF") ||
               skip("\xC2\xA0");
    }

    void skip_comment() {
        const Place start = place_;
        while (!skip("*/")) {
            if (rest_.empty()) {
                throw files_.error(start, "this comment has no end");
            }
            if (!skip_line_end()) {
                rest_.remove_prefix(1);
            }
        }
    }

    std::string_view rest_;
    Place place_;
    const Files& files_;
    bool starts_line_ = true;
    bool after_space_ = false;
};

} // namespace

Error Files::error(Place place, std::string cause) const {
    return {paths[place.file].string(), place.line == 0 ? "" : fmt::format("line {}", place.line),
            std::move(cause)};
}

Tokens tokenize(std::string_view text, std::uint32_t file, const Files& files) {
    if (text.find('\0') != std::string_view::npos) {
        throw files.error({file, 0}, "a shader must be UTF-8 text, or SPIR-V from `diorama compile`");
    }
    return Scanner(text, file, files).scan();
}

int bracket_step(const Token& token) {
    if (token == "(" || token == "[" || token == "{") {
        return 1;
    }
    return token == ")" || token == "]" || token == "}" ? -1 : 0;
}

std::size_t closing_bracket(TokenSpan tokens, std::size_t open) {
    int depth = 0;
    for (std::size_t i = open; i < tokens.size(); ++i) {
        depth += bracket_step(tokens[i]);
        if (depth == 0) {
            return i;
        }
    }
    return tokens.size();
}

std::vector<TokenSpan> split_at_commas(TokenSpan tokens) {
    std::vector<TokenSpan> parts;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        depth += bracket_step(tokens[i]);
        if (depth == 0 && tokens[i] == ",") {
            parts.push_back(tokens.subspan(start, i - start));
            start = i + 1;
        }
    }
    parts.push_back(tokens.subspan(start));
    return parts;
}

std::string spell(TokenSpan tokens) {
    std::string text;
    for (const Token& token : tokens) {
        text += token.after_space && !text.empty() ? " " : "";
        text += token.text;
    }
    return text;
}

bool is_listed(std::string_view word, std::string_view list) {
    if (word.empty() || word.find(' ') != std::string_view::npos) {
        return false;
    }
    for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
        if (list[at - 1] == ' ' && list[at + word.size()] == ' ') {
            return true;
        }
    }
    return false;
}

} // namespace diorama::internal::shader

#pragma once

#include <diorama/core/error.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::internal::shader {

/// The most tokens in a shader, before or after its macros and includes are expanded.
inline constexpr std::size_t most_tokens = std::size_t{1} << 18;
inline constexpr std::size_t longest_token = 256;

/// A line of one of a shader's files. Line 0 is text that Diorama adds.
struct Place {
    std::uint32_t file = 0;
    std::uint32_t line = 0;

    friend bool operator==(Place, Place) = default;
};

enum class TokenKind : std::uint8_t { word, number, symbol, quoted, stray };

struct Token {
    std::string text;
    Place place;
    TokenKind kind = TokenKind::word;
    bool starts_line = false;
    bool after_space = false;
    bool spent = false; ///< A macro's name met within that macro, which is never expanded.

    [[nodiscard]] bool is_word() const { return kind == TokenKind::word; }
    friend bool operator==(const Token& token, std::string_view spelling) { return token.text == spelling; }
};

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

/// The files that Place::file counts. The first is the shader's own, and may have no name.
struct Files {
    std::vector<std::filesystem::path> paths;

    [[nodiscard]] Error error(Place place, std::string cause) const;
};

/// Cuts a file's text into tokens, without its comments.
Tokens tokenize(std::string_view text, std::uint32_t file, const Files& files);

/// 1 for an opening bracket of any shape, -1 for a closing one, and otherwise 0.
int bracket_step(const Token& token);

/// Where the bracket at `open` closes, or tokens.size().
std::size_t closing_bracket(TokenSpan tokens, std::size_t open);

/// The stretches between commas that are outside all brackets.
std::vector<TokenSpan> split_at_commas(TokenSpan tokens);

/// The tokens as they were typed.
std::string spell(TokenSpan tokens);

/// Whether `word` is in a list whose words each have a space on both sides.
bool is_listed(std::string_view word, std::string_view list);

} // namespace diorama::internal::shader

#pragma once

#include "app/recording_words.hpp"

#include <diorama/core/vec.hpp>

#include <cstdint>
#include <optional>

namespace diorama::internal::app {

/// One line of a recording, taken from left to right. Each call throws an Error that gives only the cause,
/// in which `what` names the thing that was wanted.
class RecordingLine {
public:
    explicit RecordingLine(std::string_view text) : rest_(text) { skip_space(); }

    /// Whether nothing but a comment is left.
    [[nodiscard]] bool ended() const { return rest_.empty() || rest_.front() == '#'; }
    void require_end();

    std::string_view word(std::string_view what);

    /// Takes the next word only if it is one of `known`, in any case.
    std::optional<std::size_t> take_any(const std::vector<std::string>& known);
    bool take(std::string_view known);

    std::size_t one_of(std::string_view what, const std::vector<std::string>& known);

    template <class Enum>
    Enum named(std::string_view what) {
        return static_cast<Enum>(one_of(what, names_of(Enum{})));
    }

    /// Takes the next word only if it is a byte in hexadecimal, such as 0x87.
    std::optional<std::uint8_t> take_byte();

    /// "down" or "up".
    bool down();

    std::int64_t whole(std::string_view what, std::int64_t least, std::int64_t most);
    double number(std::string_view what);
    Vec2 point();

    /// A character as Unicode writes it, such as U+00E9.
    char32_t code_point();

    /// Between double quotes, with \", \\, \n and \xHH.
    std::string quoted();

private:
    [[nodiscard]] std::string_view peek() const;
    void skip(std::size_t bytes);
    void skip_space();

    std::string_view rest_;
};

} // namespace diorama::internal::app

#include "app/recording_line.hpp"

#include "core/text.hpp"
#include "scene/nearest.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace diorama::internal::app {
namespace {

/// None unless the whole word is a number.
template <class Number, class... Base>
std::optional<Number> parse(std::string_view word, Base... base) {
    Number value{};
    const char* const end = std::to_address(word.end());
    const auto [stop, error] = std::from_chars(std::to_address(word.begin()), end, value, base...);
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

std::string_view without_plus(std::string_view word) {
    return word.substr(word.starts_with('+') ? 1 : 0);
}

/// Short enough for a message.
std::string_view brief(std::string_view word) {
    return word.substr(0, 40);
}

} // namespace

void RecordingLine::skip_space() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
}

void RecordingLine::skip(std::size_t bytes) {
    rest_.remove_prefix(bytes);
    skip_space();
}

std::string_view RecordingLine::peek() const {
    return rest_.substr(0, rest_.find_first_of(" \t#"));
}

void RecordingLine::require_end() {
    if (!ended()) {
        throw Error(fmt::format("the line should end before \"{}\"", brief(peek())));
    }
}

std::string_view RecordingLine::word(std::string_view what) {
    if (ended()) {
        throw Error(fmt::format("the {} is missing", what));
    }
    const std::string_view taken = peek();
    skip(taken.size());
    return taken;
}

bool RecordingLine::take(std::string_view known) {
    const std::string_view next = peek();
    const bool same = core::equal_ignoring_case(next, known);
    skip(same ? next.size() : 0);
    return same;
}

std::optional<std::size_t> RecordingLine::take_any(const std::vector<std::string>& known) {
    const auto found = std::ranges::find_if(known, [&](const std::string& name) { return take(name); });
    return found != known.end() ? std::optional<std::size_t>(found - known.begin()) : std::nullopt;
}

std::size_t RecordingLine::one_of(std::string_view what, const std::vector<std::string>& known) {
    if (const auto found = take_any(known)) {
        return *found;
    }
    throw Error(scene::unknown(what, brief(word(what)), known));
}

std::optional<std::uint8_t> RecordingLine::take_byte() {
    const std::string_view next = peek();
    const auto value = next.starts_with("0x") ? parse<std::uint8_t>(next.substr(2), 16) : std::nullopt;
    skip(value ? next.size() : 0);
    return value;
}

bool RecordingLine::down() {
    if (take("down")) {
        return true;
    }
    if (take("up")) {
        return false;
    }
    throw Error(fmt::format(R"(expected "down" or "up", not "{}")", brief(word(R"(word "down" or "up")"))));
}

std::int64_t RecordingLine::whole(std::string_view what, std::int64_t least, std::int64_t most) {
    const std::string_view text = word(what);
    const auto value = parse<std::int64_t>(without_plus(text));
    if (!value || *value < least || *value > most) {
        throw Error(fmt::format("the {} is \"{}\"; it must be a whole number from {} to {}", what,
                                brief(text), least, most));
    }
    return *value;
}

double RecordingLine::number(std::string_view what) {
    const std::string_view text = word(what);
    const auto value = parse<double>(without_plus(text));
    if (!value || !std::isfinite(*value)) {
        throw Error(fmt::format("the {} is \"{}\"; it must be a number, such as 0.5", what, brief(text)));
    }
    return *value;
}

Vec2 RecordingLine::point() {
    const double x = number("x");
    return {x, number("y")};
}

char32_t RecordingLine::code_point() {
    const std::string_view text = word("symbol");
    const bool marked = core::equal_ignoring_case(text.substr(0, 2), "U+");
    const auto value = marked ? parse<std::uint32_t>(text.substr(2), 16) : std::nullopt;
    if (!value) {
        throw Error(fmt::format("the symbol is \"{}\"; it must be written as U+0061 is", brief(text)));
    }
    return *value;
}

std::string RecordingLine::quoted() {
    if (!rest_.starts_with('"')) {
        throw Error("expected text in straight double quotes");
    }
    std::string text;
    for (std::size_t at = 1; at < rest_.size(); ++at) {
        const std::string_view next = rest_.substr(at + 1, 3);
        if (rest_[at] == '"') {
            skip(at + 1);
            return text;
        }
        if (rest_[at] != '\\') {
            text += rest_[at];
        } else if (next.starts_with('"') || next.starts_with('\\') || next.starts_with('n')) {
            text += next.front() == 'n' ? '\n' : next.front();
            ++at;
        } else if (next.size() == 3 && next.front() == 'x' && parse<std::uint8_t>(next.substr(1), 16)) {
            text += static_cast<char>(*parse<std::uint8_t>(next.substr(1), 16));
            at += 3;
        } else {
            throw Error(R"(a backslash must start \", \\, \n or \x and two hexadecimal digits)");
        }
    }
    throw Error("the text has no closing quote");
}

} // namespace diorama::internal::app

#include "shader/front/messages.hpp"

#include "shader/front/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace diorama::internal::shader {

namespace {

/// glslang's words, and ours; in order.
constexpr auto rewordings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"\n", " "},
    {"  ", " "},
    {"'' : ", ""},
    {"' : ", "': "},
    {"highp ", ""},
    {"' temp ", "'"},
    {"' in ", "'"},
    {"' const ", "'"},
    {"' global ", "'"},
    {"' uniform ", "'"},
    {"unexpected'", "Image'"},
    {"Linking fragment stage: ", ""},
    {"'assign'", "'='"},
    {"l-value required \"gl_DefaultUniformBlock\" (can't modify a uniform)", "a uniform cannot be changed"},
    {"'=': global const initializers must be constant",
     "the value of a uniform or a global const must be constant"},
    {"'effect': no matching overloaded function found",
     "'effect' must take (vec4 color, Image tex, vec2 uv, vec2 pixel)"},
    {"COMMA", "','"},
    {"SEMICOLON", "';'"},
    {"LEFT_PAREN", "'('"},
    {"RIGHT_PAREN", "')'"},
    {"LEFT_BRACE", "'{'"},
    {"RIGHT_BRACE", "'}'"},
});

std::string reworded(std::string text) {
    for (const auto& [theirs, ours] : rewordings) {
        for (std::size_t at = text.find(theirs); at != std::string::npos; at = text.find(theirs, at)) {
            text.replace(at, theirs.size(), ours);
        }
    }
    text.erase(text.find_last_not_of(' ') + 1);
    return as_written(std::move(text));
}

} // namespace

Error first_error(std::string_view log, const Translation& translation, const Files& files) {
    // Each is "ERROR: 0:12: 'token' : cause". The linker's have no line, and name a function on the next one.
    const auto skip = [&](std::string_view start) {
        log.remove_prefix(log.starts_with(start) ? start.size() : 0);
    };
    log.remove_prefix(std::min(log.find("ERROR: "), log.size()));
    skip("ERROR: ");
    skip("0:");
    int line = 0;
    log.remove_prefix(std::from_chars(log.data(), log.data() + log.size(), line).ptr - log.data());
    skip(": ");
    for (const std::string& name : translation.varyings) {
        if (log.starts_with(fmt::format("'{}' : undeclared", name))) {
            return files.error(
                translation.place_of(line),
                fmt::format("the varying '{}' needs a vertex shader, and none is run", as_written(name)));
        }
    }
    const std::size_t end = line == 0 ? log.find_first_of("(\n", log.find('\n') + 1) : log.find('\n');
    return files.error(translation.place_of(line), reworded(std::string(log.substr(0, end))));
}

} // namespace diorama::internal::shader

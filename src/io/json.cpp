#include "io/json.hpp"

#include "io/text_place.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace diorama::internal::io {
namespace {

/// Walks the text and leaves a mark of how far it has come, which the parser does not tell its listener.
struct Cursor {
    // NOLINTBEGIN(readability-identifier-naming): the names that std::iterator_traits asks for
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;
    // NOLINTEND(readability-identifier-naming)

    const char* at = nullptr;
    const char** mark = nullptr;

    reference operator*() const { return *at; }
    Cursor& operator++() {
        *mark = at++;
        return *this;
    }
    Cursor& operator--() {
        --at;
        return *this;
    }
    bool operator==(const Cursor& other) const { return at == other.at; }
};

/// Builds the value from the parser's events. The library's own builder has no depth limit, lets a repeated
/// key win silently, and takes quadratic time over an ordered object.
class Builder {
public:
    Builder(std::string_view text, const std::string& file, int free_levels, bool packs_data = false)
        : text_(text), file_(file), free_levels_(free_levels), packs_data_(packs_data), mark_(text.data()) {}

    Json parse() {
        Json::sax_parse(Cursor{mark_, &mark_}, Cursor{mark_ + text_.size(), &mark_}, this,
                        Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
        if (*mark_ == '\0') {
            fail("not valid JSON: a zero byte follows the value"); // The library takes one for the end.
        }
        return std::move(open_.back().values.back());
    }

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_float(double value, const std::string& /*text*/) { return add(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    bool binary(Json::binary_t& value) { return add(std::move(value)); }
    bool start_object(std::size_t /*size*/) { return begin(); }

    bool number_unsigned(std::uint64_t value) {
        if (!open_.back().packing || value >> 32 != 0) {
            return add(value);
        }
        for (int shift = 0; shift < 32; shift += 8) {
            open_.back().packed.push_back(static_cast<std::uint8_t>(value >> shift));
        }
        return true;
    }

    bool start_array(std::size_t /*size*/) {
        const bool packing = packs_data_ && !open_.back().keys.empty() && open_.back().keys.back() == "data";
        begin();
        open_.back().packing = packing;
        return true;
    }

    bool key(std::string& name) {
        Open& open = open_.back();
        if (const auto [first, fresh] = open.seen.emplace(name, open.keys.size()); !fresh) {
            open.repeat = {first->second, mark_};
        }
        open.keys.push_back(std::move(name));
        return true;
    }

    bool end_array() {
        Open& open = open_.back();
        return end(open.packed.empty() ? Json(std::move(open.values)) : Json::binary(std::move(open.packed)));
    }

    bool end_object() {
        Open& open = open_.back();
        Json::object_t object;
        object.reserve(open.keys.size());
        for (std::size_t i = 0; i < open.keys.size(); ++i) {
            object.emplace_back(std::move(open.keys[i]), std::move(open.values[i]));
        }
        return end(std::move(object));
    }

    bool parse_error(std::size_t /*offset*/, const std::string& token, const Json::exception& error) {
        if (dynamic_cast<const Json::out_of_range*>(&error) != nullptr) {
            fail(fmt::format("the number {:.40} is not finite", token));
        }
        const std::string_view before = text_.substr(0, mark_ - text_.data());
        const std::string_view rest = text_.substr(before.size());
        if (rest.starts_with("NaN") || rest.starts_with("Infinity")) {
            fail("numbers must be finite");
        }
        if ((rest.starts_with('}') || rest.starts_with(']')) &&
            before.substr(0, before.find_last_not_of(" \t\r\n") + 1).ends_with(',')) {
            fail(fmt::format("not valid JSON: remove the comma before this '{}'", rest.front()));
        }
        // The library's message is "[id] parse error at ...: syntax error while ... - CAUSE; last read: ...".
        std::string_view cause = error.what();
        if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) {
            cause.remove_prefix(dash + 3);
        }
        fail(fmt::format("not valid JSON: {}", cause.substr(0, cause.find("; last read"))));
    }

private:
    /// An array or object that has not ended yet.
    struct Open {
        Json::array_t values;
        std::vector<std::string> keys;
        std::map<std::string, std::size_t> seen;
        /// While the last key is one that was given before: the index that it had then, and its place now.
        std::optional<std::pair<std::size_t, const char*>> repeat;
        bool packing = false; ///< While it has only had numbers that fit `packed`.
        std::vector<std::uint8_t> packed;
    };

    [[noreturn]] void fail(std::string cause) const {
        throw Error(file_, text_place(text_, mark_ - text_.data()), std::move(cause));
    }

    bool add(Json value) {
        Open& open = open_.back();
        if (std::exchange(open.packing, false)) {
            const std::vector<std::uint8_t> bytes = std::exchange(open.packed, {});
            const auto byte = [&](std::size_t at) -> std::uint32_t { return bytes[at]; };
            for (std::size_t at = 0; at < bytes.size(); at += 4) {
                open.values.emplace_back(byte(at) | byte(at + 1) << 8 | byte(at + 2) << 16 |
                                         byte(at + 3) << 24);
            }
        }
        if (const auto repeat = std::exchange(open.repeat, {})) {
            if (value != open.values[repeat->first]) {
                mark_ = repeat->second;
                fail(fmt::format("the key \"{}\" is given twice, with different values", open.keys.back()));
            }
            open.keys.pop_back();
            return true;
        }
        open.values.push_back(std::move(value));
        return true;
    }

    bool begin() {
        if (std::ssize(open_) > limits::nesting + free_levels_) {
            fail(fmt::format("values are nested past the limit of {} deep", limits::nesting));
        }
        open_.emplace_back();
        return true;
    }

    bool end(Json value) {
        open_.pop_back();
        return add(std::move(value));
    }

    std::string_view text_;
    const std::string& file_;
    int free_levels_;
    bool packs_data_;
    const char* mark_;
    std::vector<Open> open_{1}; ///< The first holds the whole document.
};

} // namespace

Json parse_json(std::string_view text, const std::string& file, int free_levels) {
    return Builder(text, file, free_levels).parse();
}

Json parse_map_json(std::string_view text, const std::string& file) {
    return Builder(text, file, 0, true).parse();
}

bool looks_like_json(std::string_view text) {
    return std::string_view("{[/").find(first_letter(text)) != std::string_view::npos;
}

} // namespace diorama::internal::io

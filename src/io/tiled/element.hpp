#pragma once

#include <diorama/core/color.hpp>

#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace diorama::io::tiled {

/// A part of a Tiled file, in the shape and words of TMX whichever syntax it was read from. Its readers throw
/// an Error that gives the file, the place and the key.
struct Element {
    std::string name;
    std::vector<std::pair<std::string, std::string>> attributes;
    std::vector<Element> children;
    std::string content; ///< The text of <data>. A list of tiles in any form is given here as CSV.
    std::shared_ptr<const std::filesystem::path> file;
    std::string place;

    /// A new child, in the same file.
    Element& add(std::string child_name, std::string child_place);

    /// The first child of that name, or null.
    [[nodiscard]] const Element* child(std::string_view child_name) const;

    /// Empty when the key is missing.
    [[nodiscard]] std::string_view text(std::string_view key) const;

    /// The index of the value among `words`, in any case; 0 when the key is missing.
    [[nodiscard]] std::size_t choice(std::string_view key,
                                     std::initializer_list<std::string_view> words) const;

    [[nodiscard]] double number(std::string_view key, double fallback) const;

    /// A whole number from `least` up. With no fallback, the key must be there.
    [[nodiscard]] int whole(std::string_view key, int least, std::optional<int> fallback = {}) const;

    [[nodiscard]] bool flag(std::string_view key, bool fallback) const;

    /// From RRGGBB or AARRGGBB, with or without a '#'.
    [[nodiscard]] std::optional<Color> color(std::string_view key) const;

    [[noreturn]] void fail(std::string cause) const;

    /// A line for the log, with the file and the place.
    [[nodiscard]] std::string remark(std::string cause) const;
};

/// A finite number, written as "16", "16.0" or "1.6e1"; none for anything else.
std::optional<double> parse_number(std::string_view text);

/// Reads a file of either syntax, whose root must be `root`: "map" or "tileset".
Element read_element(const std::filesystem::path& path, std::string_view root);

/// The two syntaxes. Each fills in an element that has only its file.
void read_xml(std::string_view text, Element& root);
void read_json(std::string_view text, Element& root);

} // namespace diorama::io::tiled

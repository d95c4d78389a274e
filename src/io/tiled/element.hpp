#pragma once

#include "io/json.hpp"

#include <diorama/core/color.hpp>

#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace diorama::internal::io::tiled {

/// A part of a Tiled file, in the shape and words of TMX whichever syntax it was read from. Its readers throw
/// an Error that gives the file, the place and the key.
struct Element {
    std::string name;
    std::vector<std::pair<std::string, std::string>> attributes;
    std::vector<Element> children;
    std::string content; ///< Its text. A list of tiles is given here as CSV, unless it is `packed`.
    bool packed = false; ///< The content is tile numbers of four bytes each, low byte first.
    std::shared_ptr<const std::filesystem::path> file;
    std::string place;

    /// A new child, in the same file.
    Element& add(std::string child_name, std::string child_place);

    /// The first child of that name, or null.
    [[nodiscard]] const Element* child(std::string_view child_name) const;

    /// The children named `item` of the first child named `container`.
    [[nodiscard]] std::vector<const Element*> list(std::string_view container, std::string_view item) const;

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

/// Whether an element's content is only white space.
bool is_blank(const Element& element);

/// Reads a file of either syntax. JSON that does not say what it is, is taken for a `root`.
Element read_element(std::string_view text, const std::filesystem::path& path, std::string_view root);

/// Refuses a file that is not a `root`: "map", "tileset" or "template".
void require_root(const Element& element, std::string_view root);

/// The steps of read_element(): an empty root, and the two syntaxes that fill one in.
Element root_element(const std::filesystem::path& path, std::string_view root);
void read_xml(std::string_view text, Element& root);
void read_json(const Json& object, Element& root);
void read_json_text(std::string_view text, Element& root);

} // namespace diorama::internal::io::tiled

#include "io/tiled/element.hpp"

#include "core/text.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace diorama::internal::io::tiled {
namespace {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blank = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blank), text.size()));
    return text.substr(0, text.find_last_not_of(blank) + 1);
}

[[noreturn]] void refuse(const Element& element, std::string_view key, std::string_view wanted) {
    element.fail(fmt::format("\"{}\" is \"{:.60}\", but must be {}", key, element.text(key), wanted));
}

} // namespace

Element& Element::add(std::string child_name, std::string child_place) {
    children.push_back({.name = std::move(child_name), .file = file, .place = std::move(child_place)});
    return children.back();
}

const Element* Element::child(std::string_view child_name) const {
    const auto found = std::ranges::find(children, child_name, &Element::name);
    return found == children.end() ? nullptr : &*found;
}

std::vector<const Element*> Element::list(std::string_view container, std::string_view item) const {
    std::vector<const Element*> items;
    if (const Element* parent = child(container)) {
        for (const Element& one : parent->children) {
            if (one.name == item) {
                items.push_back(&one);
            }
        }
    }
    return items;
}

std::string_view Element::text(std::string_view key) const {
    const auto found = std::ranges::find_if(attributes, [&](const auto& pair) { return pair.first == key; });
    return found == attributes.end() ? std::string_view() : found->second;
}

std::size_t Element::choice(std::string_view key, std::initializer_list<std::string_view> words) const {
    const std::string_view value = trimmed(text(key));
    std::string list;
    for (const std::string_view& word : words) {
        if (value.empty() || core::equal_ignoring_case(value, word)) {
            return &word - words.begin();
        }
        list += fmt::format("{} \"{}\"", list.empty() ? "one of" : ",", word);
    }
    refuse(*this, key, list);
}

double Element::number(std::string_view key, double fallback) const {
    const std::optional<double> value = text(key).empty() ? fallback : parse_number(text(key));
    if (!value) {
        refuse(*this, key, "a finite number, such as 0.5");
    }
    return *value;
}

int Element::whole(std::string_view key, int least, std::optional<int> fallback) const {
    if (text(key).empty()) {
        if (!fallback) {
            fail(fmt::format("the {} has no \"{}\"", name, key));
        }
        return *fallback;
    }
    constexpr int most = std::numeric_limits<int>::max();
    const std::optional<double> value = parse_number(text(key));
    if (!value || *value != std::floor(*value) || *value < least || *value > most) {
        refuse(*this, key, fmt::format("a whole number from {} to the limit of {}", least, most));
    }
    return static_cast<int>(*value);
}

bool Element::flag(std::string_view key, bool fallback) const {
    if (text(key).empty()) {
        return fallback;
    }
    const std::optional<double> value = parse_number(text(key));
    return value ? *value != 0 : choice(key, {"0", "1", "false", "true"}) % 2 == 1;
}

std::optional<Color> Element::color(std::string_view key) const {
    std::string_view hex = trimmed(text(key));
    if (hex.empty()) {
        return std::nullopt;
    }
    hex.remove_prefix(hex.starts_with('#') ? 1 : 0);
    const std::size_t alpha = hex.size() == 8 ? 2 : 0;
    const std::optional<Color> value =
        Color::parse(fmt::format("#{}{}", hex.substr(alpha), hex.substr(0, alpha)));
    if (!value) {
        refuse(*this, key, "a colour, as #RRGGBB or #AARRGGBB");
    }
    return value;
}

void Element::fail(std::string cause) const {
    throw Error(file->string(), place, std::move(cause));
}

std::string Element::remark(std::string cause) const {
    return Error(file->string(), place, std::move(cause)).what();
}

std::optional<double> parse_number(std::string_view text) {
    text = trimmed(text);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    double value = 0;
    const auto [end, error] =
        std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), value);
    const bool good = error == std::errc() && end == std::to_address(text.end()) && std::isfinite(value);
    return good ? std::optional(value) : std::nullopt;
}

bool is_blank(const Element& element) {
    return !element.packed && trimmed(element.content).empty();
}

Element root_element(const std::filesystem::path& path, std::string_view root) {
    return {.name = std::string(root), .file = std::make_shared<std::filesystem::path>(path)};
}

Element read_element(std::string_view text, const std::filesystem::path& path, std::string_view root) {
    Element element = root_element(path, root);
    (looks_like_json(text) ? read_json_text : read_xml)(text, element);
    return element;
}

void require_root(const Element& element, std::string_view root) {
    if (!core::equal_ignoring_case(element.name, root)) {
        element.fail(fmt::format("not a Tiled {}: the file holds a \"{}\"", root, element.name));
    }
}

} // namespace diorama::internal::io::tiled

#include "io/ldtk/node.hpp"

#include "core/text.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace diorama::internal::io::ldtk {
namespace {

/// The way from `from` to a value inside it. Only a message needs it, so nodes do not keep theirs.
std::optional<std::string> way_to(const Json& from, const Json* value) {
    if (&from == value) {
        return "";
    }
    if (from.is_structured()) {
        for (auto item = from.begin(); item != from.end(); ++item) {
            if (const std::optional<std::string> rest = way_to(*item, value)) {
                return (from.is_array() ? fmt::format("[{}]", item - from.begin()) : '.' + item.key()) +
                       *rest;
            }
        }
    }
    return std::nullopt;
}

} // namespace

Document::Document(std::string_view text, std::filesystem::path path)
    : path_(std::move(path)), json_(std::make_unique<Json>(parse_map_json(text, path_.string()))) {}

Document::~Document() = default;

Node::operator bool() const {
    return missing_ == nullptr && !value_->is_null();
}

Node Node::operator[](const char* key) const {
    if (!*this) {
        return *this;
    }
    if (!value_->is_object()) {
        refuse("an object");
    }
    const auto found = value_->find(key);
    Node member(*document_, found != value_->end() ? *found : *value_);
    member.missing_ = found != value_->end() ? nullptr : key;
    return member;
}

std::vector<Node> Node::items() const {
    std::vector<Node> list;
    if (!*this) {
        return list;
    }
    if (!value_->is_array()) {
        refuse("a list");
    }
    list.reserve(value_->size());
    for (const Json& item : *value_) {
        list.emplace_back(*document_, item);
    }
    return list;
}

std::vector<double> Node::numbers(std::size_t count) const {
    std::vector<double> list;
    for (const Node& item : items()) {
        list.push_back(item.number());
    }
    if (list.size() != count) {
        refuse(fmt::format("a list of {} numbers", count));
    }
    return list;
}

Vec2 Node::pair() const {
    const std::vector<double> both = numbers(2);
    return {both[0], both[1]};
}

double Node::number(std::optional<double> fallback) const {
    if (!*this && fallback) {
        return *fallback;
    }
    if (!*this || !value_->is_number()) {
        refuse("a number");
    }
    return value_->get<double>();
}

int Node::whole(int least, std::optional<int> fallback) const {
    constexpr int most = std::numeric_limits<int>::max();
    const double value = number(fallback);
    if (*this && (value != std::floor(value) || value < least || value > most)) {
        refuse(fmt::format("a whole number from {} to the limit of {}", least, most));
    }
    return static_cast<int>(value);
}

bool Node::flag(bool fallback) const {
    if (*this && !value_->is_boolean()) {
        refuse("true or false");
    }
    return *this ? value_->get<bool>() : fallback;
}

Color Node::color(Color fallback) const {
    const std::optional<Color> value = *this ? Color::parse(text()) : fallback;
    if (!value) {
        refuse("a colour, as #rrggbb");
    }
    return *value;
}

std::string_view Node::text() const {
    if (*this && !value_->is_string()) {
        refuse("a string");
    }
    return *this ? value_->get_ref<const std::string&>() : std::string_view();
}

bool Node::is(std::string_view word) const {
    return core::equal_ignoring_case(text(), word);
}

void Node::refuse(std::string_view wanted) const {
    const std::string found = missing_ != nullptr   ? "missing"
                              : value_->is_array()  ? fmt::format("a list of {}", value_->size())
                              : value_->is_object() ? "an object"
                                                    : value_->dump();
    fail(fmt::format("it is {:.60}, but must be {}", found, wanted));
}

std::string Node::place() const {
    std::string way = way_to(document_->json(), value_).value_or("");
    way += missing_ != nullptr ? '.' + std::string(missing_) : "";
    return way.substr(way.starts_with('.') ? 1 : 0);
}

void Node::fail(std::string cause) const {
    throw Error(document_->path().string(), place(), std::move(cause));
}

std::string Node::remark(std::string cause) const {
    return Error(document_->path().string(), place(), std::move(cause)).what();
}

} // namespace diorama::internal::io::ldtk

#pragma once

#include "io/json.hpp"

#include <diorama/core/color.hpp>

#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

namespace diorama::internal::io::ldtk {

class Document;

/// A value in a Document, or the lack of one. Its readers throw an Error that gives the file and the place.
class Node {
public:
    Node(const Document& document, const Json& value) : document_(&document), value_(&value) {}

    /// False when it is missing or null.
    explicit operator bool() const;

    /// `key` must outlive the result. What is missing has only missing members.
    Node operator[](const char* key) const;

    /// The items of a list; none when it is missing.
    [[nodiscard]] std::vector<Node> items() const;

    /// The items of a list of that many numbers.
    [[nodiscard]] std::vector<double> numbers(std::size_t count) const;

    /// A list of two numbers.
    [[nodiscard]] Vec2 pair() const;

    /// With no fallback, the value must be there.
    [[nodiscard]] double number(std::optional<double> fallback = {}) const;
    [[nodiscard]] int whole(int least = std::numeric_limits<int>::min(),
                            std::optional<int> fallback = {}) const;
    [[nodiscard]] bool flag(bool fallback) const;
    [[nodiscard]] Color color(Color fallback) const;

    /// Empty when it is missing.
    [[nodiscard]] std::string_view text() const;

    /// Whether it is this word, in any case.
    [[nodiscard]] bool is(std::string_view word) const;

    [[noreturn]] void fail(std::string cause) const;

    /// A line for the log, with the file and the place.
    [[nodiscard]] std::string remark(std::string cause) const;

private:
    [[noreturn]] void refuse(std::string_view wanted) const;
    [[nodiscard]] std::string place() const;

    const Document* document_;
    const Json* value_;
    const char* missing_ = nullptr; ///< The key that `value_` lacks, when this stands for that.
};

/// A parsed file.
class Document {
public:
    Document(std::string_view text, std::filesystem::path path);
    ~Document();
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    [[nodiscard]] const Json& json() const { return *json_; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] Node root() const { return {*this, *json_}; }

private:
    std::filesystem::path path_;
    std::unique_ptr<const Json> json_;
};

} // namespace diorama::internal::io::ldtk

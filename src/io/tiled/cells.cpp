#include "io/tiled/cells.hpp"

#include "io/decompress.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace diorama::io::tiled {
namespace {

constexpr std::size_t gid_bytes = 4;

/// Gathers cells into rows, and checks their count.
class Rows {
public:
    Rows(const Element& data, Size size, const RowVisitor& visit) : data_(data), size_(size), visit_(visit) {}

    void add(std::uint32_t gid) {
        if (y_ == size_.height) {
            miscounted("more");
        }
        row_.push_back(gid);
        if (std::ssize(row_) == size_.width) {
            visit_(y_++, row_);
            row_.clear();
        }
    }

    void finish() const {
        if (y_ < size_.height) {
            miscounted(std::to_string(std::int64_t{y_} * size_.width + std::ssize(row_)));
        }
    }

    [[noreturn]] void miscounted(std::string_view count) const {
        data_.fail(fmt::format("a layer of {} x {} takes {} cells, but its data has {}", size_.width,
                               size_.height, size_.area(), count));
    }

    /// A number in some other spelling than digits alone.
    [[nodiscard]] std::uint32_t unusual_gid(std::string_view word) const {
        const double value = parse_number(word).value_or(-1);
        if (value < 0 || value > std::numeric_limits<std::uint32_t>::max() || value != std::floor(value)) {
            data_.fail(fmt::format("the cell ({}, {}) holds \"{:.40}\", which is not a tile number",
                                   row_.size(), y_, word));
        }
        return static_cast<std::uint32_t>(value);
    }

private:
    const Element& data_;
    Size size_;
    const RowVisitor& visit_;
    std::vector<std::uint32_t> row_;
    int y_ = 0;
};

void read_csv(const std::string& text, Rows& rows) {
    const auto separates = [](char c) { return c == ',' || c == '\n' || c == '\r' || c == ' ' || c == '\t'; };
    const char* const end = text.data() + text.size();
    for (const char* at = std::find_if_not(text.data(), end, separates); at != end;) {
        const char* const word_end = std::find_if(at, end, separates);
        std::uint32_t gid = 0;
        const auto [stop, error] = std::from_chars(at, word_end, gid);
        rows.add(error == std::errc() && stop == word_end ? gid : rows.unusual_gid({at, word_end}));
        at = std::find_if_not(word_end, end, separates);
    }
}

std::string unpack(const Element& data, const Element& part, std::size_t expected) {
    const std::size_t method = data.choice("compression", {"none", "zlib", "gzip", "zstd"});
    if (expected > limits::file_bytes) {
        part.fail(fmt::format("the layer would decompress to {} bytes, past the limit of {} MiB", expected,
                              limits::file_bytes >> 20));
    }
    try {
        std::string bytes = decode_base64(part.content);
        if (method == 0) {
            return bytes;
        }
        return method == 3 ? decompress_zstd(bytes, expected) : decompress_deflate(bytes, expected);
    } catch (const Error& error) {
        part.fail(error.cause());
    }
}

} // namespace

void read_cells(const Element& data, const Element& part, Size size, const RowVisitor& visit) {
    Rows rows(part, size, visit);
    const Element& format = part.text("encoding").empty() ? data : part;
    if (!part.packed && format.choice("encoding", {"csv", "base64"}) == 0) {
        read_csv(part.content, rows);
        rows.finish();
        return;
    }
    const std::size_t expected = size.area() * gid_bytes;
    const std::string unpacked = part.packed ? std::string() : unpack(data, part, expected);
    const std::string& bytes = part.packed ? part.content : unpacked;
    if (bytes.size() != expected) {
        rows.miscounted(bytes.size() > expected ? "more" : std::to_string(bytes.size() / gid_bytes));
    }
    const auto byte = [&](std::size_t at) -> std::uint32_t { return static_cast<unsigned char>(bytes[at]); };
    for (std::size_t at = 0; at < expected; at += gid_bytes) {
        rows.add(byte(at) | byte(at + 1) << 8 | byte(at + 2) << 16 | byte(at + 3) << 24);
    }
}

} // namespace diorama::io::tiled

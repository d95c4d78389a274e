#include "io/tiled/cells.hpp"

#include "io/decompress.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace diorama::internal::io::tiled {
namespace {

constexpr std::size_t gid_bytes = 4;

/// Data that claims to decompress to more is measured before memory is taken for it.
constexpr std::size_t most_on_trust = std::size_t{64} << 20;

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

    /// Of data that has four bytes for each cell.
    void check_length(std::size_t bytes) const {
        if (const std::size_t expected = size_.area() * gid_bytes; bytes != expected) {
            miscounted(bytes > expected ? "more" : std::to_string(bytes / gid_bytes));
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

/// Calls a step of decoding, and gives its Error a place.
template <class Step>
auto decoding(const Element& part, const Step& step) try {
    return step();
} catch (const Error& error) {
    part.fail(error.cause());
}

std::string unpack(const Element& data, const Element& part, std::size_t expected, const Rows& rows) {
    const std::size_t choice = data.choice("compression", {"none", "zlib", "gzip", "zstd"});
    if (expected > limits::file_bytes) {
        part.fail(fmt::format("the layer would decompress to {} bytes, past the limit of {} MiB", expected,
                              limits::file_bytes >> 20));
    }
    std::string bytes = decoding(part, [&] { return decode_base64(part.content); });
    if (choice == 0) {
        return bytes;
    }
    const Compression method = choice == 3 ? Compression::zstd : Compression::deflate;
    if (expected > most_on_trust) {
        const std::size_t length =
            decoding(part, [&] { return decompressed_length(method, bytes, expected); });
        if (length > limits::file_bytes) {
            part.fail(
                fmt::format("the layer decompresses past the limit of {} MiB", limits::file_bytes >> 20));
        }
        rows.check_length(length);
    }
    return decoding(part, [&] { return decompress(method, bytes, expected); });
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
    const std::string unpacked = part.packed ? std::string() : unpack(data, part, expected, rows);
    const std::string& bytes = part.packed ? part.content : unpacked;
    rows.check_length(bytes.size());
    const auto byte = [&](std::size_t at) -> std::uint32_t { return static_cast<unsigned char>(bytes[at]); };
    for (std::size_t at = 0; at < expected; at += gid_bytes) {
        rows.add(byte(at) | byte(at + 1) << 8 | byte(at + 2) << 16 | byte(at + 3) << 24);
    }
}

} // namespace diorama::internal::io::tiled

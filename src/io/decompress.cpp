#include "io/decompress.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>

namespace diorama::internal::io {
namespace {

using Buffer = std::array<char, 1 << 15>;

[[noreturn]] void damaged(const char* detail) {
    throw Error(
        fmt::format("the compressed data is damaged: {}", detail != nullptr ? detail : "it is cut short"));
}

constexpr std::array<std::int8_t, 256> base64_digits = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::int8_t, 256> digits{};
    digits.fill(-1);
    for (std::size_t i = 0; i < alphabet.size(); ++i) {
        digits[static_cast<unsigned char>(alphabet[i])] = static_cast<std::int8_t>(i);
    }
    return digits;
}();

/// Returns whether it wants more.
using Take = std::function<bool(std::string_view piece)>;

void inflate_pieces(std::string_view bytes, const Take& take) {
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
                    .avail_in = static_cast<uInt>(bytes.size())};
    constexpr int either_header = 32;
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_stream*)> end(&stream, inflateEnd);
    Buffer piece;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = piece.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            damaged(stream.msg);
        }
        if (!take({piece.data(), piece.size() - stream.avail_out})) {
            return;
        }
    }
}

void zstd_pieces(std::string_view bytes, const Take& take) {
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> stream(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!stream) {
        throw std::bad_alloc();
    }
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    Buffer piece;
    for (std::size_t wanted = 1; wanted != 0 || in.pos < in.size;) {
        ZSTD_outBuffer out{piece.data(), piece.size(), 0};
        wanted = ZSTD_decompressStream(stream.get(), &out, &in);
        if (ZSTD_isError(wanted) != 0) {
            damaged(ZSTD_getErrorName(wanted));
        }
        if (wanted != 0 && in.pos == in.size && out.pos < out.size) {
            damaged(nullptr);
        }
        if (!take({piece.data(), out.pos})) {
            return;
        }
    }
}

void for_each_piece(Compression method, std::string_view bytes, const Take& take) {
    (method == Compression::zstd ? zstd_pieces : inflate_pieces)(bytes, take);
}

} // namespace

std::string decode_base64(std::string_view text) {
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3);
    std::uint32_t bits = 0;
    int count = 0;
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (base64_digits[code] >= 0) {
            bits = bits << 6 | static_cast<std::uint32_t>(base64_digits[code]);
            count += 6;
            if (count >= 8) {
                count -= 8;
                bytes.push_back(static_cast<char>(bits >> count));
            }
        } else if (std::string_view("= \t\r\n").find(letter) == std::string_view::npos) {
            throw Error(fmt::format("the data is not base64: it has the byte 0x{:02x}", code));
        }
    }
    return bytes;
}

std::string decompress(Compression method, std::string_view bytes, std::size_t most) {
    constexpr std::size_t best_deflate = 1032; // To 1.
    std::string result;
    // Growing by doubling would take three times the memory.
    result.reserve(
        std::min(most + 1, method == Compression::deflate ? bytes.size() * best_deflate : most + 1));
    for_each_piece(method, bytes, [&](std::string_view piece) {
        result += piece.substr(0, most + 1 - result.size());
        return result.size() <= most;
    });
    return result;
}

std::size_t decompressed_length(Compression method, std::string_view bytes, std::size_t most) {
    std::size_t length = 0;
    for_each_piece(method, bytes, [&](std::string_view piece) { return (length += piece.size()) <= most; });
    return std::min(length, most + 1);
}

} // namespace diorama::internal::io

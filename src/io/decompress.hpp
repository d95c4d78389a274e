#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

/// Each throws an Error that gives only the cause. Memory follows what the data really holds.
namespace diorama::internal::io {

/// Skips white space.
std::string decode_base64(std::string_view text);

enum class Compression : std::uint8_t {
    deflate, ///< A zlib or gzip stream.
    zstd,
};

/// Stops as soon as it has more than `most` bytes.
std::string decompress(Compression method, std::string_view bytes, std::size_t most);

/// The length of what decompress() would give, found without memory for it.
std::size_t decompressed_length(Compression method, std::string_view bytes, std::size_t most);

} // namespace diorama::internal::io

#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// Each throws an Error that gives only the cause. Memory follows what the data really holds.
namespace diorama::io {

/// Skips white space.
std::string decode_base64(std::string_view text);

/// A zlib or gzip stream. Stops as soon as it has given more than `most` bytes.
std::string decompress_deflate(std::string_view bytes, std::size_t most);

/// Zstandard frames. Stops as soon as they have given more than `most` bytes.
std::string decompress_zstd(std::string_view bytes, std::size_t most);

} // namespace diorama::io

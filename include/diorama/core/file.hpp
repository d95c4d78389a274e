#pragma once

#include <diorama/core/log.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace diorama {

/// A file's bytes. Throws Error when it cannot be read or is past limits::file_bytes.
std::string read_file(const std::filesystem::path& path);

/// Writes a file whole or not at all: after an Error, what was at `path` is untouched.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// The file that `reference` means when written in a file in `folder`. Backslashes separate folders. A name
/// that differs only in case is taken with a warning when it is the only match, and is an Error when it is
/// one of several. With no match, the result is a path that does not exist.
std::filesystem::path resolve_path(const std::filesystem::path& folder, std::string_view reference,
                                   const Log& log);

} // namespace diorama

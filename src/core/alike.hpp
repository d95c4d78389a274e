#pragma once

#include <diorama/core/log.hpp>

#include <filesystem>
#include <span>

namespace diorama::internal::core {

/// A reference as a path from `folder`: backslashes separate folders too.
std::filesystem::path literal_path(const std::filesystem::path& folder, std::string_view reference);

/// Of the files, at least one, whose names differ only in case from one that is missing, the one to use, with
/// a warning. Throws Error when there are several.
std::filesystem::path only_match(const std::filesystem::path& missing,
                                 std::span<const std::filesystem::path> matches, const Log& log);

/// Throws Error past limits::file_bytes.
void check_file_size(const std::filesystem::path& path, std::uintmax_t size);

} // namespace diorama::internal::core

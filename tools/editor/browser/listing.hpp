#pragma once

#include <diorama/io/file_kind.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::editor {

struct Listed {
    std::filesystem::path path;
    std::string name;
    bool folder = false;
    std::filesystem::file_time_type changed;

    friend bool operator==(const Listed&, const Listed&) = default;
};

/// The likeliest kind for a file's extension, in any case; none when it is not one that a scene can use.
std::optional<FileKind> kind_by_name(const std::filesystem::path& file);

/// A folder's folders, and then the files that a scene can use, by name. What is hidden or cannot be read is
/// left out.
std::vector<Listed> list_folder(const std::filesystem::path& folder);

/// Whether `text` has `part` in it, with ASCII letters in any case.
bool mentions(std::string_view text, std::string_view part);

} // namespace diorama::editor

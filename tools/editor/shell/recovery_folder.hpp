#pragma once

#include <filesystem>

namespace diorama::editor {

/// Where this user's unsaved work is kept; empty when the user has no home.
std::filesystem::path default_recovery_folder();

} // namespace diorama::editor

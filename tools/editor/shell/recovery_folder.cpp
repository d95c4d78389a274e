#include "shell/recovery_folder.hpp"

#include <cstdlib>

namespace diorama::editor {
namespace {

/// The XDG specification says to ignore a relative path.
std::filesystem::path folder_in(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && std::filesystem::path(value).is_absolute() ? value : "";
}

} // namespace

std::filesystem::path default_recovery_folder() {
    if (const std::filesystem::path state = folder_in("XDG_STATE_HOME"); !state.empty()) {
        return state / "diorama/recovery";
    }
    const std::filesystem::path home = folder_in("HOME");
    return home.empty() ? home : home / ".local/state/diorama/recovery";
}

} // namespace diorama::editor

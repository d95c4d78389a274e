#include "shell/recovery_folder.hpp"

#include "platform/platform.hpp"

namespace diorama::editor {

std::filesystem::path default_recovery_folder() {
    const std::filesystem::path state = internal::platform::state_folder();
    return state.empty() ? state : state / "diorama/recovery";
}

} // namespace diorama::editor

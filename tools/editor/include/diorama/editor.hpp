#pragma once

#include <diorama/app/app_options.hpp>
#include <diorama/editor_system.hpp>
#include <diorama/scene/component_types.hpp>

#include <filesystem>
#include <optional>
#include <vector>

namespace diorama {

struct EditorOptions {
    std::filesystem::path file{}; ///< The scene to open. One that does not exist yet starts empty.
    ComponentTypes types{};       ///< With the game's own, which then show in Details.
    std::vector<EditorSystem> systems{};
    AppOptions app{}; ///< For the window and the backend. The title and the view are the editor's own.

    /// Where unsaved work is kept in case the program is killed; an empty path keeps none. By default
    /// diorama/recovery in the user's folder for state.
    std::optional<std::filesystem::path> recovery_folder{};
};

/// Opens the editor's window, and returns when it is closed. Link diorama::editor.
/// Throws Error when there is no display, or the file is not a scene.
void run_editor(const EditorOptions& options);

} // namespace diorama

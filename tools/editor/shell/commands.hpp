#pragma once

#include "document/document.hpp"

#include <diorama/app/buttons.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>

namespace diorama::editor {

struct Shortcut {
    Key key{};
    bool ctrl = false;
    bool shift = false;
};

/// Something that the user can ask for, from a menu or with a key.
struct Command {
    std::string label; ///< Empty for a rule between two groups.
    std::function<void()> run;
    std::optional<Shortcut> shortcut;
    bool enabled = true;
    bool ticked = false;
};

/// What they refuse goes to the document's log, here and below.
void draw_commands(Document& document, std::span<const Command> commands);

/// Runs those whose keys have just been pressed.
void follow_shortcuts(Document& document, std::span<const Command> commands);

} // namespace diorama::editor

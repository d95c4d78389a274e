#include "shell/commands.hpp"

#include "shell/controls.hpp"

namespace diorama::editor {
namespace {

std::string name_of(Key key) {
    const auto past = [&](Key first) { return static_cast<int>(key) - static_cast<int>(first); };
    if (key <= Key::z) {
        return {static_cast<char>('A' + past(Key::a))};
    }
    if (key >= Key::f1 && key <= Key::f12) {
        return std::string("F").append(std::to_string(1 + past(Key::f1)));
    }
    if (key >= Key::digit_1 && key <= Key::digit_0) {
        return std::to_string((1 + past(Key::digit_1)) % 10);
    }
    return key == Key::del ? "Del" : "Esc";
}

} // namespace

void draw_commands(Document& document, std::span<const Command> commands) {
    for (const Command& command : commands) {
        std::string keys;
        if (const auto& shortcut = command.shortcut) {
            keys.append(shortcut->ctrl ? "Ctrl+" : "")
                .append(shortcut->shift ? "Shift+" : "")
                .append(name_of(shortcut->key));
        }
        if (command.label.empty()) {
            ImGui::Separator();
        } else if (ImGui::MenuItem(command.label.c_str(), keys.c_str(), command.ticked, command.enabled)) {
            attempt(document, command.run);
        }
    }
}

void follow_shortcuts(Document& document, std::span<const Command> commands) {
    const ImGuiIO& io = ImGui::GetIO();
    for (const Command& command : commands) {
        const auto& shortcut = command.shortcut;
        if (command.enabled && shortcut && shortcut->ctrl == io.KeyCtrl && shortcut->shift == io.KeyShift &&
            !io.KeyAlt && pressed(shortcut->key)) {
            attempt(document, command.run);
        }
    }
}

} // namespace diorama::editor

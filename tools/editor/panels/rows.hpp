#pragma once

#include "document/document.hpp"

#include <imgui.h>

#include <functional>
#include <string>
#include <string_view>

/// What the rows of a panel are laid out with, and how what is done in them reaches the document.
namespace diorama::editor {

/// Turns one frame's changes in a panel into steps: all that is done while one widget is held is one step.
class Edits {
public:
    explicit Edits(Document& edited);
    ~Edits();
    Edits(const Edits&) = delete;
    Edits& operator=(const Edits&) = delete;

    /// What is refused goes to the log.
    void apply(const std::string& name, const std::function<void()>& commands);

    /// For text that is being typed: starts each time from what was there before the typing, and returns what
    /// is refused in place of logging it.
    std::string retry(const std::string& name, const std::function<void()>& commands);

    Document& document;

private:
    [[nodiscard]] bool holding() const;
    void hold(const std::string& name);

    ImGuiStorage& storage_;
    ImGuiID widget_key_;
    ImGuiID gesture_key_;
};

/// Pushes an ImGui ID for as long as it lives.
class IdScope {
public:
    explicit IdScope(std::string_view id) { ImGui::PushID(id.data(), id.data() + id.size()); }
    explicit IdScope(std::size_t id) { ImGui::PushID(static_cast<int>(id)); }
    ~IdScope() { ImGui::PopID(); }
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
};

/// "flip_x" as "Flip x".
std::string title_of(std::string_view name);

/// Starts a row with its label, which is dim unless the file `says` something there. The widget goes next.
/// `menu` fills what a right click on the label opens.
void row_label(std::string_view text, std::string_view help, bool says,
               const std::function<void()>& menu = {});

/// Starts a row with no label.
void next_row();

/// What is left of the row, less room for that many square buttons at its end.
float row_width(int buttons = 0);

/// A quiet, square button that follows the last widget on its line.
bool square_button(const char* glyph, const char* help, bool enabled = true);

/// A header that folds, with room at its right for that many square_button()s. Returns whether it is open.
bool section(const std::string& title, std::string_view help, int buttons, bool open = true);

void show_help(std::string_view text);
void show_hint(std::string_view text);
void show_problem(std::string_view message);

/// The problems of an entity, or of the settings, that have this key.
void show_problems(const Document& document, Entity entity, std::string_view key);

/// A box of JSON, which is handed to `set` whenever it has been typed in.
void edit_json(Edits& edits, std::string json, const std::function<void(const std::string&)>& set);

/// One line of text in a popup or a menu. Returns true on Enter, and closes that.
bool ask_text(const char* hint, std::string& text);

namespace glyph {
inline constexpr const char* cross = "×";
inline constexpr const char* more = "…";
inline constexpr const char* up = "↑";
inline constexpr const char* down = "↓";
inline constexpr const char* key = "◆";
inline constexpr const char* mixed = "—";
} // namespace glyph

inline constexpr ImU32 key_color = IM_COL32(240, 190, 90, 255);

} // namespace diorama::editor

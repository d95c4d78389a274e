#pragma once

#include "panels/rows.hpp"

#include <diorama/app/buttons.hpp>

#include <imgui.h>

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>

/// Small pieces of interface that the window's own panels share.
namespace diorama::editor {

inline constexpr ImU32 accent_color = IM_COL32(98, 160, 245, 255);
inline constexpr ImU32 selected_color = IM_COL32(53, 96, 155, 255);
inline constexpr ImU32 warning_color = IM_COL32(240, 190, 90, 255);
inline constexpr ImU32 error_color = IM_COL32(250, 120, 110, 255);

inline ImVec2 im(Vec2 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

inline Vec2 vec(ImVec2 point) {
    return {point.x, point.y};
}

/// A length in lines of text, as whole pixels, so that it follows the display's scale.
float lines(double count);

bool pressed(Key key, bool repeat = false);

/// Runs a command, and tells the user if it is refused.
void attempt(Document& document, const std::function<void()>& command);

/// A button that shows whether it is on. Returns whether it was clicked.
bool toggle_button(const char* label, bool on, const char* help);

/// A row of tabs for what is drawn under it. Clicking one sets `chosen`.
void tabs(std::initializer_list<const char*> labels, int& chosen);

/// Two greys that show what is clear in a picture drawn over them.
void draw_chequers(ImDrawList& list, const Rect& area);

/// For the item before it, between ImGui's BeginDragDropTarget() and EndDragDropTarget().
struct DraggedFile {
    std::filesystem::path path;
    bool dropped = false;
};
std::optional<DraggedFile> dragged_file();

/// What to call an entity: its name, or else its prefab or its first component in brackets.
std::string entity_label(const Document& document, Entity entity);

} // namespace diorama::editor

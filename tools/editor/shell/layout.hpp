#pragma once

#include "document/document.hpp"

#include <imgui.h>

#include <functional>

namespace diorama::editor {

/// Where the panels are, with bars between them to drag.
class Layout {
public:
    Rect left;
    Rect middle;
    Rect right;
    Rect bottom;
    Rect status;

    /// Shares out the window under the menu bar, and draws the bars.
    void arrange();

private:
    // In lines of text, so that they follow the display's scale.
    double left_width_ = 15;
    double right_width_ = 23;
    double bottom_height_ = 15.4;
};

/// Draws a panel that stays where it is put. An Error from `contents` goes to the log.
void draw_panel(const char* name, const Rect& area, Document& document, const std::function<void()>& contents,
                ImGuiWindowFlags flags = 0);

/// Runs `contents`. After an Error, which goes to the log, it closes whatever that left open in ImGui.
void guarded(Document& document, const std::function<void()>& contents);

} // namespace diorama::editor

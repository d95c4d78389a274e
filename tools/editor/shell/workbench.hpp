#pragma once

#include "browser/content_browser.hpp"
#include "browser/frame_picker.hpp"
#include "outliner/outliner.hpp"
#include "panels/panels.hpp"
#include "shell/commands.hpp"
#include "shell/layout.hpp"
#include "shell/messages.hpp"
#include "shell/session.hpp"
#include "viewport/pivot_rows.hpp"
#include "viewport/viewport_panel.hpp"

#include <diorama/app/input_event.hpp>

#include <optional>
#include <vector>

namespace diorama::editor {

/// All that is in the editor's window: its menus, its panels and its dialogs. It needs only ImGui and a
/// frame.
class Workbench {
public:
    /// All three must outlive it.
    Workbench(Session& session, Messages& messages, Resources& resources);

    /// Lets time pass, whether or not a frame is drawn. Returns whether the picture is now out of date.
    bool update(double seconds);

    /// Between the start and the end of ImGui's frame.
    void draw(Frame& frame);

    /// A file from another program.
    void drop(const DropEvent& file);

    /// For an error from the renderer.
    void suspend_scene(std::string reason) { viewport_.suspend(document(), std::move(reason)); }

private:
    enum SideTab : int { details_tab, settings_tab };
    enum BottomTab : int { content_tab, timeline_tab, problems_tab };

    Document& document() { return session_.document(); }

    // In menus.cpp
    std::vector<Command> file_commands();
    std::vector<Command> edit_commands();
    std::vector<Command> view_commands();
    void draw_menus();
    void draw_transport();
    void follow_keys();
    void draw_help();

    void draw_side();
    void draw_bottom();
    void draw_status();

    Session& session_;
    Messages& messages_;
    Layout layout_;
    ViewportPanel viewport_;
    ContentBrowser browser_;
    std::optional<Outliner> outliner_{std::in_place}; ///< These three are made afresh for each document.
    std::optional<Timeline> timeline_{std::in_place};
    std::optional<FramePicker> picker_{std::in_place};
    PivotRows pivot_rows_;
    int side_tab_ = details_tab;
    int bottom_tab_ = content_tab;
    bool help_ = false;
    bool had_popup_ = false; ///< When the frame began. The key that closes one must do no more.
    std::uint64_t shown_revision_ = 0;
};

} // namespace diorama::editor

#include "shell/workbench.hpp"

#include "shell/controls.hpp"

#include <imgui_internal.h>

namespace diorama::editor {

Workbench::Workbench(Session& session, Messages& messages, Resources& resources)
    : session_(session), messages_(messages), viewport_(resources), browser_(resources) {
    browser_.go_to(document().path().parent_path());
}

bool Workbench::update(double seconds) {
    const bool opened = session_.take_opened();
    if (opened) {
        outliner_.emplace();
        timeline_.emplace();
        picker_.emplace();
        viewport_.start_afresh();
        messages_.forget_problems();
        browser_.go_to(document().path().parent_path());
    }
    document().assets().watch();
    attempt(document(), [&] { document().update(seconds, viewport_.game_output(document())); });
    const bool listed = browser_.watch(seconds);
    const std::uint64_t revision =
        document().revision() + document().assets().revision() + messages_.update(seconds);
    const bool unfinished = browser_.take_unfinished();
    return std::exchange(shown_revision_, revision) != revision || unfinished || opened || listed ||
           document().playing();
}

void Workbench::drop(const DropEvent& file) {
    if (!session_.dialogs().open()) {
        attempt(document(),
                [&] { place_file(document(), file.path, {.position = viewport_.landing(file.position)}); });
    }
}

void Workbench::draw_side() {
    tabs({"Details", "Settings"}, side_tab_);
    ImGui::BeginChild(side_tab_ == details_tab ? "details" : "settings");
    if (side_tab_ == settings_tab) {
        draw_settings(document());
    } else {
        draw_details(document(), [&](std::string_view property) {
            if (property == "sprite.pivot") {
                next_row();
                pivot_rows_.draw(document());
            } else if (property == "sprite.frame") {
                next_row();
                picker_->draw_button(document());
            }
        });
    }
    ImGui::EndChild();
}

void Workbench::draw_bottom() {
    const std::size_t problems = messages_.problem_count(document());
    const std::string third =
        problems == 0 ? "Problems###problems" : "Problems (" + std::to_string(problems) + ")###problems";
    tabs({"Content", "Timeline", third.c_str()}, bottom_tab_);
    if (bottom_tab_ == content_tab) {
        ImGui::SameLine(0, lines(1.5));
        browser_.draw(document(), [&](const std::filesystem::path& file) {
            attempt(document(), [&] { place_file(document(), file, {.position = viewport_.landing()}); });
        });
        return;
    }
    ImGui::BeginChild(bottom_tab_ == timeline_tab ? "timeline" : "problems");
    if (bottom_tab_ == timeline_tab) {
        timeline_->draw(document());
    } else {
        messages_.draw_panel(document());
    }
    ImGui::EndChild();
}

void Workbench::draw_status() {
    const float top = lines(0.25);
    ImGui::SetCursorPosY(top);
    if (messages_.draw_latest(ImGui::GetWindowWidth() - lines(24))) {
        bottom_tab_ = problems_tab;
    }
    if (const auto point = viewport_.pointed_at()) {
        ImGui::SetCursorPos({ImGui::GetWindowWidth() - lines(22.5), top});
        ImGui::TextDisabled("%.0f, %.0f", point->x, point->y);
    }
    const std::size_t count = document().scene().size();
    std::string text = std::to_string(count) + (count == 1 ? " entity" : " entities");
    if (!document().selection().empty()) {
        text.insert(0, std::to_string(document().selection().size()) + " selected of ");
    }
    ImGui::SetCursorPos({ImGui::GetWindowWidth() - ImGui::CalcTextSize(text.c_str()).x - lines(0.6), top});
    ImGui::TextDisabled("%s", text.c_str());
}

void Workbench::draw(Frame& frame) {
    Document& open = document();
    draw_menus();
    follow_keys();
    layout_.arrange();
    draw_panel("Outliner", layout_.left, open, [&] {
        outliner_->draw(open, viewport_.landing(), [&] { draw_commands(open, edit_commands()); });
        if (outliner_->take_double_click()) {
            viewport_.focus();
        }
    });
    draw_panel("Side", layout_.right, open, [&] { draw_side(); });
    draw_panel("Bottom", layout_.bottom, open, [&] { draw_bottom(); });
    guarded(open, [&] { picker_->draw(open); });
    draw_panel("Viewport", layout_.middle, open, [&] { viewport_.draw(open, frame); });
    draw_panel("Status", layout_.status, open, [&] { draw_status(); }, ImGuiWindowFlags_NoBackground);
    draw_help();
    session_.dialogs().draw();
    // Fading in would take frames that an idle window does not draw.
    ImGui::GetCurrentContext()->DimBgRatio = session_.dialogs().open() ? 1 : 0;
}

} // namespace diorama::editor

#include "panels/rows.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace diorama::editor {
namespace {

/// Where widgets start, from the window's left.
float widget_column() {
    const float em = ImGui::GetFontSize();
    return ImGui::GetWindowContentRegionMin().x +
           std::clamp(ImGui::GetWindowContentRegionWidth() * 0.36F, em * 5, em * 10);
}

void show_wrapped(std::string_view text, const ImVec4& color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

} // namespace

Edits::Edits(Document& edited)
    : document(edited), storage_(*ImGui::GetStateStorage()), widget_key_(ImGui::GetID("held widget")),
      gesture_key_(ImGui::GetID("held gesture")) {
    ImGui::GetIO().ConfigDragClickToInputText = true;
}

Edits::~Edits() {
    if (holding() && static_cast<ImGuiID>(storage_.GetInt(widget_key_)) != ImGui::GetActiveID()) {
        document.end_gesture();
    }
}

bool Edits::holding() const {
    return document.in_gesture() && storage_.GetInt(gesture_key_) == static_cast<int>(document.gesture());
}

/// A widget may make its last change as it is let go, and that still belongs to its gesture.
void Edits::hold(const std::string& name) {
    const auto widget = static_cast<int>(ImGui::GetActiveID());
    if (widget != 0 && (!holding() || storage_.GetInt(widget_key_) != widget)) {
        document.begin_gesture(name);
        storage_.SetInt(widget_key_, widget);
        storage_.SetInt(gesture_key_, static_cast<int>(document.gesture()));
    }
}

void Edits::apply(const std::string& name, const std::function<void()>& commands) {
    hold(name);
    try {
        document.step(name, commands);
    } catch (const Error& error) {
        document.report(error);
    }
}

std::string Edits::retry(const std::string& name, const std::function<void()>& commands) {
    if (holding()) {
        document.cancel_gesture();
    }
    hold(name);
    try {
        document.step(name, commands);
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

std::string title_of(std::string_view name) {
    std::string title(name);
    std::ranges::replace(title, '_', ' ');
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') {
        title[0] = static_cast<char>(title[0] - 'a' + 'A');
    }
    return title;
}

void row_label(std::string_view text, std::string_view help, bool says, const std::function<void()>& menu) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width =
        std::max(widget_column() - ImGui::GetCursorPosX() - ImGui::GetStyle().ItemInnerSpacing.x, 1.0F);
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    const ImVec2 end = ImGui::GetItemRectMax();
    ImGui::PushStyleColor(ImGuiCol_Text,
                          ImGui::GetStyleColorVec4(says ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(),
                              {corner.x, corner.y + ImGui::GetStyle().FramePadding.y}, end, end.x, end.x,
                              text.data(), text.data() + text.size(), nullptr);
    ImGui::PopStyleColor();
    show_help(help);
    if (menu && ImGui::BeginPopupContextItem("row menu")) {
        menu();
        ImGui::EndPopup();
    }
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
}

void next_row() {
    row_label("", "", false);
}

float row_width(int buttons) {
    const float button = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x;
    return std::max(ImGui::GetContentRegionAvail().x - static_cast<float>(buttons) * button,
                    ImGui::GetFontSize());
}

bool square_button(const char* glyph, const char* help, bool enabled) {
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::BeginDisabled(!enabled);
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool pressed = ImGui::Button(glyph, {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    ImGui::EndDisabled();
    show_help(help);
    return pressed;
}

bool section(const std::string& title, std::string_view help, int buttons, bool open) {
    const float end = ImGui::GetCursorPosX() + row_width(buttons);
    open = ImGui::TreeNodeEx("section",
                             ImGuiTreeNodeFlags_CollapsingHeader | ImGuiTreeNodeFlags_AllowItemOverlap |
                                 (open ? ImGuiTreeNodeFlags_DefaultOpen : ImGuiTreeNodeFlags_None),
                             "%s", title.c_str());
    show_help(help);
    if (buttons > 0) {
        ImGui::SameLine(end);
        ImGui::Dummy({0, 0});
    }
    return open;
}

void show_help(std::string_view text) {
    constexpr float delay = 0.4F;
    const bool rested = ImGui::GetItemID() == 0 || GImGui->HoveredIdNotActiveTimer > delay;
    if (!text.empty() && ImGui::IsItemHovered() && rested) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(ImGui::GetFontSize() * 22);
        ImGui::TextUnformatted(text.data(), text.data() + text.size());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

void show_hint(std::string_view text) {
    show_wrapped(text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
}

void show_problem(std::string_view message) {
    show_wrapped(message, {1.0F, 0.55F, 0.5F, 1.0F});
}

void show_problems(const Document& document, Entity entity, std::string_view key) {
    for (const SceneDraft::Problem& problem : document.draft().problems(entity)) {
        if (problem.key == key) {
            show_problem(problem.message);
        }
    }
}

void edit_json(Edits& edits, std::string json, const std::function<void(const std::string&)>& set) {
    const ImGuiInputTextState* typing =
        ImGui::GetActiveID() == ImGui::GetID("##json") ? &GImGui->InputTextState : nullptr;
    const auto lines =
        typing != nullptr ? std::ranges::count(typing->TextA, '\n') : std::ranges::count(json, '\n');
    const float height =
        ImGui::GetTextLineHeight() * static_cast<float>(std::clamp<std::ptrdiff_t>(lines + 1, 2, 14)) +
        ImGui::GetStyle().FramePadding.y * 2;
    ImGui::InputTextMultiline("##json", &json, {row_width(), height});
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID refused = ImGui::GetID("refused");
    // Text that is refused is tried again each frame, for its message.
    if (typing != nullptr && (ImGui::IsItemEdited() || storage.GetBool(refused))) {
        const bool blank = json.find_first_not_of(" \t\r\n") == std::string::npos;
        const std::string problem =
            blank ? "There is no JSON yet." : edits.retry("Edit as text", [&] { set(json); });
        storage.SetBool(refused, !problem.empty());
        if (!problem.empty()) {
            show_problem(problem);
        }
    } else if (typing == nullptr && storage.GetBool(refused)) {
        storage.SetBool(refused, false);
        edits.document.report(Error("the text was not valid, so it has not been used"));
    }
}

bool ask_text(const char* hint, std::string& text) {
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x, ImGui::GetFontSize() * 12));
    const bool entered = ImGui::InputTextWithHint(
        "##answer", hint, &text, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (entered) {
        ImGui::CloseCurrentPopup();
    } else if (const ImGuiInputTextState* state = ImGui::GetInputTextState(ImGui::GetItemID())) {
        // ImGui hands the text back only on Enter, and keeps it meanwhile.
        text = state->TextAIsValid ? state->TextA.Data : text;
    }
    return entered;
}

} // namespace diorama::editor

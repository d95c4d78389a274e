#include "shell/controls.hpp"

#include "panels/panels.hpp"

#include <diorama/core/error.hpp>
#include <diorama/scene/any_component.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::editor {

float lines(double count) {
    return static_cast<float>(std::round(ImGui::GetFontSize() * count));
}

bool pressed(Key key, bool repeat) {
    return ImGui::IsKeyPressed(static_cast<int>(key), repeat);
}

void attempt(Document& document, const std::function<void()>& command) {
    try {
        command();
    } catch (const Error& error) {
        document.report(error);
    }
}

bool toggle_button(const char* label, bool on, const char* help) {
    ImGui::PushStyleColor(ImGuiCol_Button, on ? selected_color : 0);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          on ? selected_color : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    const bool clicked = ImGui::Button(label);
    ImGui::PopStyleColor(2);
    show_help(help);
    return clicked;
}

void tabs(std::initializer_list<const char*> labels, int& chosen) {
    int index = 0;
    for (const char* label : labels) {
        if (index > 0) {
            ImGui::SameLine(0, lines(0.15));
        }
        const bool on = index == chosen;
        ImGui::PushStyleColor(ImGuiCol_Button, 0U);
        ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(on ? ImGuiCol_Text : ImGuiCol_TextDisabled));
        chosen = ImGui::Button(label) ? index : chosen;
        ImGui::PopStyleColor(2);
        if (on) {
            const ImVec2 end = ImGui::GetItemRectMax();
            ImGui::GetWindowDrawList()->AddRectFilled({ImGui::GetItemRectMin().x, end.y - lines(0.13)}, end,
                                                      accent_color);
        }
        ++index;
    }
}

void draw_chequers(ImDrawList& list, const Rect& area) {
    list.AddRectFilled(im(area.min()), im(area.max()), IM_COL32(58, 61, 68, 255));
    list.PushClipRect(im(area.min()), im(area.max()), true);
    const double side = lines(0.55);
    const Vec2 first = (vec(list.GetClipRectMin()) - area.min()) / side;
    const Vec2 last = (vec(list.GetClipRectMax()) - area.min()) / side;
    for (auto y = static_cast<int>(first.y); y < last.y; ++y) {
        for (int x = static_cast<int>(first.x) / 2 * 2 + y % 2; x < last.x; x += 2) {
            const Vec2 corner = area.min() + Vec2(x, y) * side;
            list.AddRectFilled(im(corner), im(corner + Vec2(side, side)), IM_COL32(70, 74, 82, 255));
        }
    }
    list.PopClipRect();
}

std::optional<DraggedFile> dragged_file() {
    const ImGuiPayload* payload =
        ImGui::AcceptDragDropPayload(file_payload, ImGuiDragDropFlags_AcceptPeekOnly);
    if (payload == nullptr) {
        return std::nullopt;
    }
    return DraggedFile{std::string(static_cast<const char*>(payload->Data), payload->DataSize),
                       payload->IsDelivery()};
}

std::string entity_label(const Document& document, Entity entity) {
    const Scene& scene = document.scene();
    if (!scene.name(entity).empty()) {
        return scene.name(entity);
    }
    const auto bracketed = [](const std::string& text) { return std::string("(").append(text).append(")"); };
    const SceneDraft& draft = document.draft();
    for (const std::string& quoted :
         {draft.json(entity, {"prefab"}), draft.json(entity, {"sprite", "texture"}),
          draft.json(entity, {"tilemap", "file"})}) {
        if (quoted.size() > 2 && quoted.front() == '"') {
            return bracketed(std::filesystem::path(quoted.substr(1, quoted.size() - 2)).stem().string());
        }
    }
    for (const auto& type : scene.types().all()) {
        if (type->name != "transform" && find_component(scene, entity, *type) != nullptr) {
            return bracketed(type->name);
        }
    }
    return "(entity)";
}

} // namespace diorama::editor

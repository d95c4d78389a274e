#include "shell/layout.hpp"

#include "shell/controls.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace diorama::editor {
namespace {

constexpr ImGuiWindowFlags fixed =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
    ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing;

void begin_fixed(const char* name, const Rect& area, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(im(area.min()));
    ImGui::SetNextWindowSize(im({std::max(area.width, 1.0), std::max(area.height, 1.0)}));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::Begin(name, nullptr, fixed | flags);
    ImGui::PopStyleVar(2);
}

/// Returns the pointer's place while the bar is held.
std::optional<Vec2> splitter(const char* name, const Rect& area) {
    begin_fixed(name, area, ImGuiWindowFlags_NoBackground);
    ImGui::PushClipRect(im(area.min()), im(area.max()), false);
    ImGui::SetCursorScreenPos(im(area.min()));
    ImGui::InvisibleButton("bar", ImGui::GetWindowSize());
    const bool held = ImGui::IsItemActive();
    if (held || ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(area.width < area.height ? ImGuiMouseCursor_ResizeEW
                                                       : ImGuiMouseCursor_ResizeNS);
        ImGui::GetWindowDrawList()->AddRectFilled(im(area.min()), im(area.max()), selected_color);
    }
    ImGui::PopClipRect();
    ImGui::End();
    return held ? std::optional(vec(ImGui::GetIO().MousePos)) : std::nullopt;
}

} // namespace

void Layout::arrange() {
    const Vec2 size = vec(ImGui::GetIO().DisplaySize);
    const double line = lines(1);
    const double bar = lines(0.27);
    const double top = ImGui::GetFrameHeight();
    const double end = size.y - lines(1.5);
    const auto pixels = [&](double count, double most) {
        return std::round(std::min(std::max(count, 6.0) * line, most));
    };
    const double x0 = pixels(left_width_, size.x * 0.35);
    const double x1 = size.x - pixels(right_width_, size.x * 0.45);
    const double y = end - pixels(bottom_height_, size.y * 0.65);

    left = {0, top, x0, end - top};
    middle = {x0 + bar, top, x1 - x0 - 2 * bar, y - bar - top};
    bottom = {middle.x, y, middle.width, end - y};
    right = {x1, top, size.x - x1, end - top};
    status = {0, end, size.x, size.y - end};
    if (const auto held = splitter("left bar", {x0, top, bar, left.height})) {
        left_width_ = (held->x - bar / 2) / line;
    }
    if (const auto held = splitter("right bar", {x1 - bar, top, bar, left.height})) {
        right_width_ = (size.x - held->x - bar / 2) / line;
    }
    if (const auto held = splitter("bottom bar", {middle.x, y - bar, middle.width, bar})) {
        bottom_height_ = (end - held->y - bar / 2) / line;
    }
}

void guarded(Document& document, const std::function<void()>& contents) {
    const ImGuiWindow* const window = ImGui::GetCurrentWindowRead();
    try {
        contents();
    } catch (const Error& error) {
        ImGui::ErrorCheckEndWindowRecover(nullptr);
        while (ImGui::GetCurrentWindowRead() != window) {
            if ((ImGui::GetCurrentWindowRead()->Flags & ImGuiWindowFlags_ChildWindow) != 0) {
                ImGui::EndChild();
            } else {
                ImGui::End();
            }
            ImGui::ErrorCheckEndWindowRecover(nullptr);
        }
        document.report(error);
    }
}

void draw_panel(const char* name, const Rect& area, Document& document, const std::function<void()>& contents,
                ImGuiWindowFlags flags) {
    begin_fixed(name, area, flags);
    guarded(document, contents);
    ImGui::End();
}

} // namespace diorama::editor

#include "imgui/theme.hpp"

#include <diorama/core/color.hpp>

#include <imgui.h>

#include <initializer_list>

namespace diorama::internal::imgui {
namespace {

void set_colors(ImGuiStyle& style) {
    const auto set = [&](std::uint32_t rgba, std::initializer_list<ImGuiCol> uses) {
        const Color color = Color::rgba(rgba);
        for (const ImGuiCol use : uses) {
            style.Colors[use] = {color.r, color.g, color.b, color.a};
        }
    };
    ImGui::StyleColorsDark(&style);
    set(0xdde1e8ff, {ImGuiCol_Text});
    set(0x8a919eff, {ImGuiCol_TextDisabled});
    set(0x24272eff, {ImGuiCol_WindowBg});
    set(0x2b2f37ff, {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg});
    set(0x191b20ff, {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgCollapsed, ImGuiCol_FrameBg});
    set(0x30353fff, {ImGuiCol_FrameBgHovered, ImGuiCol_TitleBgActive});
    set(0x3a404bff,
        {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong,
         ImGuiCol_FrameBgActive, ImGuiCol_Button, ImGuiCol_ResizeGrip});
    set(0x353b46ff, {ImGuiCol_Header, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive});
    set(0x48505eff, {ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab});
    set(0x414958ff, {ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
    set(0x626b7cff, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    set(0x35609bff, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
    set(0x62a0f5ff,
        {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_DragDropTarget,
         ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive, ImGuiCol_ResizeGripHovered,
         ImGuiCol_ResizeGripActive, ImGuiCol_NavHighlight, ImGuiCol_PlotHistogram});
    set(0x00000000, {ImGuiCol_ScrollbarBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
    set(0x00000080, {ImGuiCol_ModalWindowDimBg});
}

} // namespace

void apply_theme(ImGuiStyle& style) {
    set_colors(style);
    style.WindowPadding = {8, 8};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {4, 4};
    style.IndentSpacing = 14;
    style.ScrollbarSize = 11;
    style.GrabMinSize = 10;
    style.WindowRounding = 0;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 3;
}

} // namespace diorama::internal::imgui

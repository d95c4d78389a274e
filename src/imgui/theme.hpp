#pragma once

struct ImGuiStyle;

namespace diorama::imgui {

/// Quiet greys with one accent, sized for a display scale of 1.
void apply_theme(ImGuiStyle& style);

} // namespace diorama::imgui

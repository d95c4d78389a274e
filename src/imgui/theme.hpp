#pragma once

struct ImGuiStyle;

namespace diorama::internal::imgui {

/// Quiet greys with one accent, sized for a display scale of 1.
void apply_theme(ImGuiStyle& style);

} // namespace diorama::internal::imgui

#include "shell/create_menu.hpp"

#include "shell/controls.hpp"

#include <array>

namespace diorama::editor {

void draw_create_items(Document& document, const Spot& place) {
    const auto item = [&](const char* label, std::string_view component) {
        if (ImGui::MenuItem(label)) {
            attempt(document, [&] { place_entity(document, component, place); });
        }
    };
    // clang-format off
    constexpr std::array<std::array<const char*, 2>, 10> usual{{
        {"Empty", ""}, {"Sprite", "sprite"}, {"Shape", "shape"}, {"Text", "text"}, {"Particles", "particles"},
        {"Light", "light"}, {"Shadow caster", "caster"}, {"Camera", "camera"}, {"Group", "group"},
        {"Hit area", "hit_area"}}};
    // clang-format on
    for (const auto& [label, component] : usual) {
        item(label, component);
    }
    static const std::size_t built_in = ComponentTypes().all().size();
    const auto own = document.scene().types().all().subspan(built_in);
    if (!own.empty()) {
        ImGui::Separator();
    }
    for (const auto& type : own) {
        item(type->name.c_str(), type->name);
    }
}

} // namespace diorama::editor

#include "viewport/pivot_rows.hpp"

#include "shell/controls.hpp"
#include "viewport/pivot.hpp"
#include "viewport/sight.hpp"

#include <array>

namespace diorama::editor {

void PivotRows::set(Edits& edits, Vec2 value, bool in_pixels) const {
    Document& document = edits.document;
    const Scene& scene = document.scene();
    const std::vector<Entity> selected(document.selection().entities().begin(),
                                       document.selection().entities().end());
    edits.apply("Move pivot", [&] {
        for (const Entity entity : selected) {
            const auto* sprite = scene.find<Sprite>(entity);
            if (sprite == nullptr) {
                continue;
            }
            const Vec2 pivot = in_pixels ? value / texel_size(*sprite, scene.resources()) : value;
            if (keep_in_place_) {
                PivotMove(document, entity).move_to(document, pivot);
            } else {
                document.set(entity, "sprite.pivot", pivot);
            }
        }
    });
}

void PivotRows::draw_presets(Edits& edits, const Sprite& sprite) const {
    constexpr std::array names{"Top left", "Top",         "Top right", "Left",        "Centre",
                               "Right",    "Bottom left", "Bottom",    "Bottom right"};
    const Scene& scene = edits.document.scene();
    const bool y_up =
        scene.view().y_up && sprite.space.value_or(scene.layers()[sprite.layer].space) == Space::world;
    const float side = lines(1);
    ImGui::BeginGroup();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {lines(0.07), lines(0.07)});
    for (int i = 0; i < 9; ++i) {
        const int row = i / 3;
        const Vec2 pivot = Vec2(i % 3, y_up ? 2 - row : row) / 2;
        if (i % 3 != 0) {
            ImGui::SameLine();
        }
        ImGui::PushID(i);
        ImGui::PushStyleColor(ImGuiCol_Button,
                              pivot == sprite.pivot ? accent_color : ImGui::GetColorU32(ImGuiCol_Button));
        const bool clicked = ImGui::Button("##preset", {side, side});
        ImGui::PopStyleColor();
        ImGui::PopID();
        show_help(names.at(i));
        if (clicked) {
            set(edits, pivot, false);
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndGroup();
}

void PivotRows::draw_entry(Edits& edits, const Sprite& sprite) {
    const Vec2 shown =
        in_pixels_ ? sprite.pivot * texel_size(sprite, edits.document.scene().resources()) : sprite.pivot;
    std::array value{shown.x, shown.y};
    ImGui::SetNextItemWidth(-lines(2.3));
    const bool changed =
        ImGui::DragScalarN("##pivot", ImGuiDataType_Double, value.data(), 2, in_pixels_ ? 0.2F : 0.005F,
                           nullptr, nullptr, in_pixels_ ? "%.1f" : "%.3f");
    if (changed) {
        set(edits, {value[0], value[1]}, in_pixels_);
    }
    ImGui::SameLine(0, lines(0.25));
    if (ImGui::Button(in_pixels_ ? "px###unit" : "0–1###unit", {-1, 0})) {
        in_pixels_ = !in_pixels_;
    }
    show_help("In the frame's pixels, or as a fraction. The file keeps the fraction.");
}

void PivotRows::draw(Document& document) {
    const Entity entity = document.selection().primary();
    const auto* found = entity ? document.scene().find<Sprite>(entity) : nullptr;
    if (found == nullptr) {
        return;
    }
    const Sprite sprite = *found;
    const IdScope id("pivot tools");
    Edits edits(document);
    draw_presets(edits, sprite);
    ImGui::SameLine();
    ImGui::BeginGroup();
    draw_entry(edits, sprite);
    ImGui::Checkbox("Keep in place", &keep_in_place_);
    show_help("Moves the position to suit, so that the art and the children stay still");
    ImGui::EndGroup();
}

} // namespace diorama::editor

#include "panels/value_widgets.hpp"

#include "document/keys.hpp"
#include "panels/rows.hpp"

#include <diorama/scene/tween_fields.hpp>

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

namespace diorama::editor {
namespace {

constexpr double whole = 1;
constexpr double coarse = 0.5;
constexpr double fine = 0.01;

/// Fine for fractions, factors and seconds; coarse for lengths and angles.
double drag_step(const Field& field, const FieldValue& usual) {
    if (field.type == FieldType::integer || field.type == FieldType::size || field.type == FieldType::frame) {
        return whole;
    }
    constexpr std::array small{"uv",     "zoom",     "duration", "time",  "look_ahead", "prewarm",  "drag",
                               "custom", "viewport", "scale",    "pivot", "amount",     "intensity"};
    const double magnitude = std::abs(key_value(usual).value_or(TweenValue()).parts[0]);
    const bool is_small = field.range.max - field.range.min <= 10 || (magnitude > 0 && magnitude <= 2) ||
                          std::ranges::any_of(small, [&](const char* word) {
                              return field.name.find(word) != std::string::npos;
                          });
    return is_small && field.type != FieldType::angle ? fine : coarse;
}

bool edit_number(double& number, double step, const FieldRange& range, bool mixed) {
    double shown = number;
    const char* format = mixed ? glyph::mixed : std::abs(number) < 1e6 ? "%.6g" : "%.15g";
    const auto speed = static_cast<float>(step == whole ? 0.25 : step);
    if (!ImGui::DragScalar("##number", ImGuiDataType_Double, &shown, speed, nullptr, nullptr,
                           step == whole && !mixed ? "%.0f" : format) ||
        !std::isfinite(shown)) {
        return false;
    }
    if (step == whole) {
        shown = std::round(shown);
    } else if (ImGui::IsItemActive() && !ImGui::TempInputIsActive(ImGui::GetItemID())) {
        shown = std::round(shown * 1000) / 1000;
    }
    const double inside = range.exclusive ? 0.001 : 0;
    number = shown <= range.min ? range.min + inside : shown >= range.max ? range.max - inside : shown;
    number += 0.0; // Not -0.
    return true;
}

bool edit_color(Color& color, bool mixed, float width) {
    std::array parts{color.r, color.g, color.b, color.a};
    ImGui::SetNextItemWidth(width);
    ImGui::PushStyleColor(ImGuiCol_Text,
                          ImGui::GetStyleColorVec4(mixed ? ImGuiCol_TextDisabled : ImGuiCol_Text));
    const bool changed =
        ImGui::ColorEdit4("##color", parts.data(),
                          ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar |
                              ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_NoOptions);
    ImGui::PopStyleColor();
    if (changed) {
        // Whole bytes, which the file can say in hex.
        const auto byte = [&](std::size_t i) {
            return std::round(std::clamp(parts[i], 0.0F, 1.0F) * 255) / 255.0;
        };
        color = {byte(0), byte(1), byte(2), byte(3)};
    }
    return changed;
}

/// `chosen` is -1 for the empty choice of an optional field.
bool edit_choice(const std::vector<std::string>& words, int& chosen, bool optional, bool mixed, float width) {
    const auto word = [&](int i) { return i < 0 ? std::string("Auto") : title_of(words.at(i)); };
    bool changed = false;
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo("##choice", mixed ? glyph::mixed : word(chosen).c_str(),
                          ImGuiComboFlags_HeightLarge)) {
        for (int i = optional ? -1 : 0; i < std::ssize(words); ++i) {
            if (ImGui::Selectable(word(i).c_str(), i == chosen && !mixed)) {
                chosen = i;
                changed = true;
            }
        }
        ImGui::EndCombo();
    }
    return changed;
}

bool edit_option(const Field& field, FieldValue& value, const ValueOptions& options) {
    const bool flag = field.type == FieldType::boolean;
    int chosen = value.index() == 0 ? -1
                 : flag             ? (std::get<bool>(value) ? 0 : 1)
                                    : static_cast<int>(std::get<double>(value));
    if (!edit_choice(flag ? std::vector<std::string>{"yes", "no"} : field.choices, chosen, field.optional,
                     options.mixed != 0, options.width)) {
        return false;
    }
    value = chosen < 0 ? FieldValue()
            : flag     ? FieldValue(chosen == 0)
                       : FieldValue(static_cast<double>(chosen));
    return true;
}

bool edit_text(const Field& field, std::string& text, const ValueOptions& options) {
    if (options.words) {
        const std::optional<std::string> word =
            pick_word(options.mixed != 0 ? glyph::mixed : text, options.words, options.width);
        text = word.value_or(text);
        return word.has_value();
    }
    if (options.mixed != 0) {
        text.clear();
    }
    if (field.name == "text") {
        const auto lines =
            static_cast<float>(std::clamp<std::ptrdiff_t>(std::ranges::count(text, '\n') + 1, 2, 8));
        return ImGui::InputTextMultiline(
            "##text", &text,
            {options.width, lines * ImGui::GetTextLineHeight() + ImGui::GetStyle().FramePadding.y * 2});
    }
    ImGui::SetNextItemWidth(options.width);
    return ImGui::InputTextWithHint("##text", options.mixed != 0 ? glyph::mixed : "", &text);
}

bool edit_sort_key(SortKey& key, const ValueOptions& options) {
    int kind = static_cast<int>(key.kind);
    const bool number = key.kind == SortKey::Kind::number;
    const float width = number ? options.width * 0.6F : options.width;
    if (edit_choice({"the layer's", "number", "y"}, kind, false, options.mixed != 0, width)) {
        key = kind == 0 ? SortKey() : kind == 1 ? SortKey(key.number) : SortKey::y();
        return true;
    }
    if (number) {
        ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    }
    return number && edit_numbers({&key.number, 1}, coarse, {}, options.mixed,
                                  options.width - width - ImGui::GetStyle().ItemInnerSpacing.x);
}

bool edit_layer_range(const Layers& layers, LayerRange& range, const ValueOptions& options) {
    const bool from = pick_layer(layers, range.from, options.mixed != 0, options.width);
    const IdScope id("to");
    row_label("    to", "", false);
    const bool to = pick_layer(layers, range.to, options.mixed != 0, options.width);
    range.to = from ? std::max(range.from, range.to) : range.to;
    range.from = std::min(range.from, range.to);
    return from || to;
}

bool edit_mask_end(const Layers& layers, MaskEnd& end, const ValueOptions& options) {
    const bool layer = pick_layer(layers, end.layer, options.mixed != 0, options.width);
    row_label("    order", "", false);
    double order = end.order;
    const bool changed =
        edit_numbers({&order, 1}, whole, detail::capacity<std::int16_t>(), options.mixed, options.width);
    end.order = static_cast<std::int16_t>(order);
    return layer || changed;
}

bool edit_slice(Slice& slice, const ValueOptions& options) {
    std::array<double, 4> parts{1.0 * slice.left, 1.0 * slice.top, 1.0 * slice.right, 1.0 * slice.bottom};
    const bool changed = edit_numbers(parts, whole, {0, 1e6}, options.mixed != 0 ? ~0U : 0, options.width);
    slice = {static_cast<int>(parts[0]), static_cast<int>(parts[1]), static_cast<int>(parts[2]),
             static_cast<int>(parts[3])};
    return changed;
}

bool edit_parts(const Field& field, FieldValue& value, const ValueOptions& options) {
    TweenValue parts = separate_parts(value).value();
    if (!edit_numbers(std::span(parts.parts).first(parts.count), drag_step(field, options.usual), field.range,
                      options.mixed, options.width)) {
        return false;
    }
    if (field.type == FieldType::rect || field.type == FieldType::frame) {
        parts.parts[2] = std::max(parts.parts[2], 0.0);
        parts.parts[3] = std::max(parts.parts[3], 0.0);
    }
    value = field_value(field.type, parts);
    return true;
}

bool edit_present(const Scene& scene, const Field& field, FieldValue& value, const ValueOptions& options) {
    switch (field.type) {
    case FieldType::boolean: {
        ImGui::PushItemFlag(ImGuiItemFlags_MixedValue, options.mixed != 0);
        const bool changed = ImGui::Checkbox("##flag", &std::get<bool>(value));
        ImGui::PopItemFlag();
        return changed;
    }
    case FieldType::layer: {
        auto index = static_cast<std::int32_t>(std::get<double>(value));
        const bool changed = pick_layer(scene.layers(), index, options.mixed != 0, options.width);
        value = static_cast<double>(index);
        return changed;
    }
    case FieldType::text:
        return edit_text(field, std::get<std::string>(value), options);
    case FieldType::color:
        return edit_color(std::get<Color>(value), options.mixed != 0, options.width);
    case FieldType::slice:
        return edit_slice(std::get<Slice>(value), options);
    case FieldType::layer_range:
        return edit_layer_range(scene.layers(), std::get<LayerRange>(value), options);
    case FieldType::mask_end:
        return edit_mask_end(scene.layers(), std::get<MaskEnd>(value), options);
    case FieldType::sort_key:
        return edit_sort_key(std::get<SortKey>(value), options);
    default:
        return separate_parts(value) ? edit_parts(field, value, options)
                                     : edit_list(scene, field, value, options);
    }
}

} // namespace

bool edit_numbers(std::span<double> numbers, double step, const FieldRange& range, unsigned mixed,
                  float width) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const auto count = static_cast<float>(numbers.size());
    bool changed = false;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {gap / 2, ImGui::GetStyle().FramePadding.y});
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const IdScope id(i);
        if (i > 0) {
            ImGui::SameLine(0, gap);
        }
        ImGui::SetNextItemWidth(std::max((width - gap * (count - 1)) / count, 1.0F));
        changed = edit_number(numbers[i], step, range, (mixed >> i & 1U) != 0) || changed;
    }
    ImGui::PopStyleVar();
    return changed;
}

std::optional<TweenValue> separate_parts(const FieldValue& value) {
    if (const auto* point = std::get_if<Vec3>(&value)) {
        return *point;
    }
    return std::holds_alternative<Color>(value) || std::holds_alternative<SortKey>(value) ? std::nullopt
                                                                                          : key_value(value);
}

const Field* find_field(const ComponentTypes& types, std::string_view property) {
    const ComponentType* type = types.find(property.substr(0, property.find('.')));
    return type != nullptr ? type->find(property.substr(property.find('.') + 1)) : nullptr;
}

bool edit_value(const Scene& scene, const Field& field, FieldValue& value, const ValueOptions& options) {
    ValueOptions sized = options;
    sized.width = options.width > 0 ? options.width : row_width();
    if (field.type == FieldType::choice || (field.optional && field.type == FieldType::boolean)) {
        return edit_option(field, value, sized);
    }
    if (value.index() == 0) {
        ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
        ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
        const bool pressed = ImGui::Button(options.mixed != 0 ? glyph::mixed : "not set", {sized.width, 0});
        ImGui::PopStyleColor(2);
        show_help("Click to give it a value.");
        value = !pressed ? value : options.first.index() != 0 ? options.first : first_value(field);
        return pressed;
    }
    sized.width -= field.optional ? row_width() - row_width(1) : 0;
    const bool changed = edit_present(scene, field, value, sized);
    if (field.optional && square_button(glyph::cross, "Leave it unset")) {
        value = FieldValue();
        return true;
    }
    return changed;
}

bool edit_key_value(const Scene& scene, const Field* driven, TweenValue& value, float width) {
    if (driven == nullptr || !can_be_keyed(driven->type) || driven->type == FieldType::sort_key) {
        return edit_numbers(std::span(value.parts).first(value.count), fine, {}, 0, width);
    }
    const Field plain{.name = driven->name, .type = driven->type, .range = driven->range};
    FieldValue held = field_value(plain.type, value);
    const bool changed = edit_value(scene, plain, held, {.width = width});
    value = changed ? key_value(held).value() : value;
    return changed;
}

} // namespace diorama::editor

#include "panels/rows.hpp"
#include "panels/value_widgets.hpp"

#include <diorama/scene/settings_tables.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama::editor {
namespace {

/// `edit` draws the widgets of an item in the width given. `next` makes one to add, and is empty where none
/// can be.
template <class Item>
bool edit_items(std::vector<Item>& items, bool mixed, const std::function<bool(std::size_t, float)>& edit,
                const std::function<Item()>& next) {
    constexpr std::size_t shown_at_first = 8;
    bool* open = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), items.size() <= shown_at_first);
    const std::string count = mixed ? glyph::mixed : items.empty() ? "empty" : std::to_string(items.size());
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
    ImGui::PushStyleColor(ImGuiCol_Text,
                          ImGui::GetStyleColorVec4(items.empty() ? ImGuiCol_TextDisabled : ImGuiCol_Text));
    const bool folded = ImGui::Button(fmt::format("{}{}###fold",
                                                  items.empty() ? ""
                                                  : *open       ? "▾ "
                                                                : "▸ ",
                                                  count)
                                          .c_str(),
                                      {row_width(next ? 1 : 0), 0});
    ImGui::PopStyleColor(2);
    const bool added = next && square_button("+", "Add one");
    const bool shown = added || *open != folded;
    ImGui::GetStateStorage()->SetBool(ImGui::GetID("open"), shown);
    bool changed = added;
    if (added) {
        items.push_back(next());
    }
    for (std::size_t i = 0; shown && i < items.size(); ++i) {
        const IdScope id(i);
        row_label(fmt::format("    {}", i), "", false);
        changed = edit(i, row_width(1)) || changed;
        if (square_button(glyph::cross, "Remove it")) {
            items.erase(items.begin() + static_cast<std::ptrdiff_t>(i));
            return true;
        }
    }
    return changed;
}

/// For a list of what one field could hold. A new item starts as a copy of the last.
template <class Item>
bool edit_plain_items(const Scene& scene, const Field& field, std::vector<Item>& items,
                      const ValueOptions& options) {
    using Traits = detail::FieldTraits<Item>;
    const Field one{.name = field.name, .type = Traits::type, .range = detail::capacity<Item>()};
    const auto edit = [&](std::size_t i, float width) {
        FieldValue value = Traits::wrap(items[i]);
        const bool changed = edit_value(scene, one, value, {.words = options.words, .width = width});
        items[i] = Traits::unwrap(value);
        return changed;
    };
    return edit_items<Item>(items, options.mixed != 0, edit, [&] {
        if constexpr (std::is_same_v<Item, std::string>) {
            const std::vector<std::string> words =
                options.words ? options.words() : std::vector<std::string>();
            return words.empty() ? "" : words[items.size() % words.size()];
        } else {
            return items.empty() ? Item() : items.back();
        }
    });
}

/// Times stay in order, and no later than `last`.
bool edit_keys(const Scene& scene, std::vector<TweenKey>& keys, const Field* driven, double last,
               bool mixed) {
    const auto edit = [&](std::size_t i, float width) {
        const FieldRange between{i > 0 ? keys[i - 1].time : 0, i + 1 < keys.size() ? keys[i + 1].time : last};
        const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
        const bool moved = edit_numbers({&keys[i].time, 1}, 0.01, between, 0, width * 0.25F);
        show_help("Its time");
        ImGui::SameLine(0, gap);
        const IdScope id("value");
        return edit_key_value(scene, driven, keys[i].value, width * 0.75F - gap) || moved;
    };
    return edit_items<TweenKey>(keys, mixed, edit, [&] {
        const bool color = driven != nullptr && driven->type == FieldType::color;
        return keys.empty() ? TweenKey{0, color ? TweenValue(colors::white) : TweenValue(1)}
                            : TweenKey{std::min(keys.back().time + 1, last), keys.back().value};
    });
}

bool edit_routes(const Scene& scene, std::vector<LayerRoute>& routes, const ValueOptions& options) {
    const auto unrouted = [&] {
        std::vector<std::string> names = options.words ? options.words() : std::vector<std::string>();
        std::erase_if(names, [&](const std::string& name) {
            return std::ranges::count(routes, name, &LayerRoute::name) != 0;
        });
        return names;
    };
    const auto edit = [&](std::size_t i, float width) {
        const std::optional<std::string> name = pick_word(routes[i].name, unrouted, width);
        routes[i].name = name.value_or(routes[i].name);
        const IdScope id("layer");
        row_label("        goes on", "", false);
        return pick_layer(scene.layers(), routes[i].layer, false, width) || name;
    };
    return edit_items<LayerRoute>(routes, options.mixed != 0, edit, [&] {
        const std::vector<std::string> names = unrouted();
        return LayerRoute{names.empty() ? "" : names.front(), layer::entities};
    });
}

bool edit_tween(const Scene& scene, Tween& tween) {
    bool changed = false;
    for (const Field& field : std::span(tween_table().fields).subspan(1)) {
        const IdScope id(field.name);
        FieldValue value = field.get(&tween);
        row_label("    " + title_of(field.name), field.help, false);
        if (edit_value(scene, field, value)) {
            field.set(&tween, value);
            changed = true;
        }
    }
    row_label("    Keys", "A time and a value each.", false);
    return edit_keys(scene, tween.keys, find_field(scene.types(), tween.property), FieldRange().max, false) ||
           changed;
}

bool edit_tweens(const Scene& scene, std::vector<Tween>& tweens) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("Add them in Timeline");
    bool changed = false;
    for (std::size_t i = 0; i < tweens.size(); ++i) {
        const IdScope id(i);
        row_label("Property", tween_table().fields.front().help, true);
        const float end = ImGui::GetCursorPosX() + row_width(1);
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted(tweens[i].property.c_str());
        ImGui::SameLine(end);
        ImGui::Dummy({0, 0});
        const bool removed = square_button(glyph::cross, "Remove this tween");
        changed = edit_tween(scene, tweens[i]) || removed || changed;
        tweens[i].keys.resize(removed ? 0 : tweens[i].keys.size());
    }
    std::erase_if(tweens, [](const Tween& tween) { return tween.keys.empty(); });
    return changed;
}

} // namespace

bool edit_list(const Scene& scene, const Field& field, FieldValue& value, const ValueOptions& options) {
    const bool bursts = field.name == "bursts";
    const Field key{.name = "scale",
                    .type = field.type == FieldType::color_keys ? FieldType::color
                            : bursts                            ? FieldType::integer
                                                                : FieldType::number,
                    .range = FieldRange::at_least(0)};
    switch (field.type) {
    case FieldType::points:
        return edit_plain_items(scene, field, std::get<std::vector<Vec2>>(value), options);
    case FieldType::colors:
        return edit_plain_items(scene, field, std::get<std::vector<Color>>(value), options);
    case FieldType::indices:
        return edit_plain_items(scene, field, std::get<std::vector<std::uint32_t>>(value), options);
    case FieldType::texts:
        return edit_plain_items(scene, field, std::get<std::vector<std::string>>(value), options);
    case FieldType::number_keys:
    case FieldType::color_keys:
        return edit_keys(scene, std::get<std::vector<TweenKey>>(value), &key, bursts ? FieldRange().max : 1,
                         options.mixed != 0);
    case FieldType::layer_routes:
        return edit_routes(scene, std::get<std::vector<LayerRoute>>(value), options);
    default:
        return edit_tweens(scene, std::get<std::vector<Tween>>(value));
    }
}

} // namespace diorama::editor

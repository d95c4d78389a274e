#include "panels/shading_rows.hpp"

#include "panels/value_widgets.hpp"

#include <diorama/scene/settings_tables.hpp>
#include <diorama/scene/tween_fields.hpp>
#include <diorama/shader/declared_uniform.hpp>

#include <algorithm>

namespace diorama::editor {
namespace {

/// A shader does not say which of its vectors are colours, so the name or the value given has to.
Field field_for(const DeclaredUniform& uniform, const Uniforms::Entry* given) {
    constexpr std::array words{"color", "colour", "tint", "shadows", "highlights"};
    const auto in_name = [&](const char* word) { return uniform.name.find(word) != std::string::npos; };
    const std::vector<double>& numbers = given != nullptr ? given->numbers : uniform.initial;
    const bool in_range = std::ranges::all_of(numbers, [](double part) { return part >= 0 && part <= 1; });
    const bool color = uniform.width >= 3 && in_range &&
                       ((given != nullptr && given->colors) || std::ranges::any_of(words, in_name));
    constexpr std::array by_width{FieldType::number, FieldType::pair, FieldType::position, FieldType::vector};
    const bool whole = uniform.kind == DeclaredUniform::Kind::integer && uniform.width == 1;
    const bool flag = uniform.kind == DeclaredUniform::Kind::boolean && uniform.width == 1;
    return {.name = uniform.name,
            .type = color   ? FieldType::color
                    : flag  ? FieldType::boolean
                    : whole ? FieldType::integer
                            : by_width.at(uniform.width - 1)};
}

FieldValue value_of(const Field& field, const std::vector<double>& numbers) {
    TweenValue value;
    value.count = static_cast<int>(std::clamp<std::size_t>(numbers.size(), 1, value.parts.size()));
    std::copy_n(numbers.begin(), std::min(numbers.size(), value.parts.size()), value.parts.begin());
    return field.type == FieldType::boolean ? FieldValue(value.parts[0] != 0)
                                            : field_value(field.type, value);
}

std::string spell_uniform(const SceneDraft& draft, const Field& field, const FieldValue& value) {
    std::string json = draft.spell(field, value);
    // A position leaves out a z of 0, and a vec3 may not.
    if (const auto* point = std::get_if<Vec3>(&value); point != nullptr && point->z == 0) {
        json.insert(json.size() - 1, ",0");
    }
    return json;
}

} // namespace

void SettingsRows::set_json(const std::string& name, const Place& place, const std::string& json) {
    edits.apply(name, [&] { settings.set_json(place, json); });
}

void SettingsRows::fields(const Place& place, const ComponentType& table, const void* now,
                          std::initializer_list<std::string_view> only) {
    const std::shared_ptr<void> usual = table.make();
    for (const Field& field : table.fields) {
        if (only.size() != 0 && std::ranges::count(only, field.name) == 0) {
            continue;
        }
        const IdScope id(field.name);
        const bool said = settings.has(place / field.name);
        FieldValue value = field.get(now);
        bool reset = false;
        row_label(title_of(field.name), field.help, said,
                  [&] { reset = ImGui::MenuItem("Reset to default", nullptr, false, said); });
        if (edit_value(scene(), field, value, {.usual = field.get(usual.get())}) || reset) {
            if (table.kind == &detail::kind_of<View> && field.name == "size") {
                // A view has both its sides or neither, and they are typed one at a time.
                const Vec2 size = std::get<Vec2>(value);
                const Vec2 usual_size = Output().size.vec();
                const Vec2 both(size.x > 0 ? size.x : usual_size.x, size.y > 0 ? size.y : usual_size.y);
                value = both == size || static_cast<const View*>(now)->size == Vec2() ? both : Vec2();
            }
            edits.apply("Set " + field.name, [&] {
                settings.set(place, table, now, field, reset ? field.get(usual.get()) : value);
            });
        }
    }
}

bool SettingsRows::problem(const Place& place, const std::string& key) {
    const IdScope id(key);
    const bool broken =
        std::ranges::count(edits.document.draft().problems({}), key, &SceneDraft::Problem::key) != 0;
    // The box stays while it is being typed in, though that mends the problem.
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID typing = ImGui::GetID("typing");
    if (broken || storage.GetBool(typing)) {
        edit_json(edits, settings.json(place),
                  [&](const std::string& json) { settings.set_json(place, json); });
        storage.SetBool(typing, ImGui::GetIO().WantTextInput);
        show_problems(edits.document, {}, key);
    }
    return broken;
}

void SettingsRows::uniforms(const Place& owner, const Shader& shader, const Uniforms& own,
                            const Uniforms& shared) {
    for (const DeclaredUniform& uniform : shader.uniforms()) {
        const IdScope id(uniform.name);
        const bool is_shared = own.find(uniform.name) == nullptr && shared.find(uniform.name) != nullptr;
        const Uniforms::Entry* given = (is_shared ? shared : own).find(uniform.name);
        // What an effect gives all its passes is changed there.
        const Place place =
            Place(owner.begin(), owner.end() - (is_shared ? 2 : 0)) / "uniforms" / uniform.name;
        const std::string name = "Set " + uniform.name;
        row_label(title_of(uniform.name), "", given != nullptr, [&] {
            if (ImGui::MenuItem("Reset to default", nullptr, false, given != nullptr)) {
                set_json(name, place, "");
            }
        });
        if (uniform.kind == DeclaredUniform::Kind::texture) {
            if (const auto json =
                    pick_reference(edits.document, Reference::texture, settings.json(place), row_width())) {
                set_json(name, place, *json);
            }
        } else if (uniform.count > 1) {
            edit_json(edits, given != nullptr ? settings.json(place) : "[]",
                      [&](const std::string& json) { settings.set_json(place, json == "[]" ? "" : json); });
        } else {
            const Field field = field_for(uniform, given);
            FieldValue value = value_of(field, given != nullptr ? given->numbers : uniform.initial);
            if (edit_value(scene(), field, value,
                           {.usual = uniform.initial.front() == 0 ? 1.0 : uniform.initial.front()})) {
                edits.apply(name, [&] {
                    settings.set_json(place, spell_uniform(edits.document.draft(), field, value));
                });
            }
        }
    }
}

void SettingsRows::material(const Place& place, const Material* now) {
    row_label("Shader", "A built-in one, or a GLSL file.", settings.has(place / "shader"));
    if (const auto json = pick_reference(edits.document, Reference::material_shader,
                                         settings.json(place / "shader"), row_width())) {
        edits.apply("Set shader", [&] {
            settings.set_json(place / "shader", *json);
            if (now != nullptr && *json != settings.json(place / "shader")) {
                settings.set_json(place / "uniforms", "");
            }
        });
    }
    if (now != nullptr) {
        fields(place, material_table(), now);
        const IdScope id("uniforms");
        uniforms(place, now->shader, now->uniforms, {});
    }
}

void SettingsRows::passes(const Place& place, const std::vector<EffectPass>& now, const Uniforms& shared) {
    const std::vector<std::string> items = settings.keys(place);
    for (std::size_t i = 0; i < items.size(); ++i) {
        const IdScope id(i);
        const Place pass = place / items[i];
        if (bool on = settings.json(pass / "enabled") != "false"; ImGui::Checkbox("##enabled", &on)) {
            set_json(on ? "Enable a pass" : "Disable a pass", pass / "enabled", on ? "" : "false");
        }
        ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        const std::string shader = settings.json(pass / "shader");
        if (const auto json =
                pick_reference(edits.document, Reference::effect_shader, shader, row_width(3), false);
            json && json != shader) {
            set_json("Set shader", now.empty() ? pass / "shader" : pass, *json);
        }
        const bool up = square_button(glyph::up, "Run it sooner", i > 0);
        if (square_button(glyph::down, "Run it later", i + 1 < items.size()) || up) {
            edits.apply("Move a pass", [&] { settings.swap(place, i, up ? i - 1 : i + 1); });
        }
        if (square_button(glyph::cross, "Remove it")) {
            set_json("Remove a pass", pass, "");
        }
        if (now.size() == items.size()) {
            ImGui::Indent();
            uniforms(pass, now[i].shader, now[i].uniforms, shared);
            ImGui::Unindent();
        }
    }
    if (ImGui::Button("Add an effect", {row_width(), 0})) {
        ImGui::OpenPopup("add");
    }
    if (ImGui::BeginPopup("add")) {
        if (const std::optional<std::string> json =
                choose_reference(edits.document, Reference::effect_shader, false)) {
            edits.apply("Add an effect", [&] { settings.append(place, *json); });
        }
        ImGui::EndPopup();
    }
}

void SettingsRows::effect(const Place& place, const Effect* now) {
    const IdScope id("effect");
    if (settings.has(place)) {
        row_label("Effect", "Shaders that run over the layer, after lighting.", true);
        if (ImGui::Button("Remove", {row_width(), 0})) {
            set_json("Remove an effect", place, "");
        }
    }
    if (now != nullptr) {
        fields(place, effect_table(), now);
    }
    passes(place / "passes", now != nullptr ? now->passes : std::vector<EffectPass>(),
           now != nullptr ? now->uniforms : Uniforms());
}

} // namespace diorama::editor

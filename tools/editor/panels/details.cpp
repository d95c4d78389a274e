#include "document/spelling.hpp"
#include "panels/field_rows.hpp"
#include "panels/panels.hpp"
#include "panels/pickers.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace diorama::editor {
namespace {

class Details {
public:
    Details(Document& document, const AfterField& after_field)
        : edits_(document), document_(document), draft_(document.draft()), after_field_(after_field),
          subjects_(document.selection()), entity_(subjects_.primary) {}

    void draw() {
        draw_name();
        if (all_have("prefab")) {
            draw_prefab();
        }
        for (const auto& type : document_.scene().types().all()) {
            if (type->name == "transform" || all_have(type->name)) {
                draw_component(*type);
            }
        }
        for (const std::string& key : draft_.keys(entity_)) {
            const bool own = key == "name" || key == "enabled" || key == "prefab";
            if (!own && document_.scene().types().find(key) == nullptr && all_have(key)) {
                draw_unknown(key);
            }
        }
        draw_adder();
    }

private:
    [[nodiscard]] Entities selected() const { return document_.selection().entities(); }

    [[nodiscard]] bool all_have(std::string_view key) const {
        const auto has = [&](Entity entity) { return draft_.has(entity, {key}); };
        return has(entity_) && std::ranges::all_of(subjects_.sample, has);
    }

    /// A tick for "enabled" at these keys. Returns what it was changed to.
    std::optional<bool> draw_enabled(SceneDraft::Keys keys, const char* help) {
        const auto is_on = [&](Entity entity) { return draft_.json(entity, keys) != "false"; };
        bool on = is_on(entity_);
        ImGui::PushItemFlag(
            ImGuiItemFlags_MixedValue,
            std::ranges::any_of(subjects_.sample, [&](Entity other) { return is_on(other) != on; }));
        const bool changed = ImGui::Checkbox("##enabled", &on);
        ImGui::PopItemFlag();
        show_help(help);
        return changed ? std::optional(on) : std::nullopt;
    }

    void draw_name() {
        if (const std::optional<bool> on = draw_enabled({"enabled"}, "Off hides it and its children.")) {
            edits_.apply(*on ? "Show" : "Hide", [&] { document_.set_enabled(selected(), *on); });
        }
        ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        if (selected().size() > 1) {
            ImGui::Text("%zu entities", selected().size());
            return;
        }
        const IdScope id(draft_.id(entity_));
        std::string name = unquoted_text(draft_.json(entity_, {"name"})).value_or("");
        ImGui::SetNextItemWidth(row_width());
        if (ImGui::InputTextWithHint("##name", "Name", &name)) {
            if (const std::string refusal = edits_.retry("Rename", [&] { document_.rename(entity_, name); });
                !refusal.empty()) {
                show_problem(refusal);
            }
        }
        show_problems(document_, entity_, "name");
        show_problems(document_, entity_, "enabled");
    }

    void draw_prefab() {
        const IdScope id("prefab");
        row_label("Prefab", "Another scene file, whose entities become this one's first children.", true);
        if (const auto json =
                pick_reference(document_, Reference::scene, draft_.json(entity_, {"prefab"}), row_width())) {
            edits_.apply("Set prefab", [&] { document_.set_json(selected(), {"prefab"}, *json); });
        }
        show_problems(document_, entity_, "prefab");
    }

    void draw_text_of(const std::string& key) {
        const std::string json = draft_.json(entity_, {key});
        const IdScope id(draft_.id(entity_));
        edit_json(edits_, json.empty() ? "{}" : json,
                  [&](const std::string& text) { document_.set_json(selected(), {key}, text); });
    }

    void remove(const std::string& key) {
        edits_.apply("Remove " + key, [&] { document_.remove_component(selected(), key); });
    }

    void draw_menu(const ComponentType& type, ImGuiID as_text) {
        ImGuiStorage& storage = *ImGui::GetStateStorage();
        if (square_button(glyph::more, "")) {
            ImGui::OpenPopup("menu");
        }
        if (!ImGui::BeginPopup("menu")) {
            return;
        }
        if (ImGui::MenuItem("Edit as text", nullptr, storage.GetBool(as_text))) {
            storage.SetBool(as_text, !storage.GetBool(as_text));
        }
        if (ImGui::MenuItem("Reset")) {
            edits_.apply("Reset " + type.name, [&] {
                document_.set_json(selected(), {type.name}, {});
                document_.add_component(selected(), type.name);
            });
        }
        if (ImGui::MenuItem("Remove", nullptr, false, type.name != "transform")) {
            remove(type.name);
        }
        ImGui::EndPopup();
    }

    void draw_fields(const ComponentType& type, std::span<const Field> fields) {
        for (const Field& field : fields) {
            draw_field(edits_, subjects_, type, field);
            if (after_field_) {
                after_field_(type.name + '.' + field.name);
            }
        }
    }

    void draw_component(const ComponentType& type) {
        const IdScope id(type.name);
        ImGui::Spacing();
        const bool open = section(title_of(type.name), type.help, 2);
        ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        if (const std::optional<bool> on =
                draw_enabled({type.name, "enabled"}, "Off, it acts as if it were not there.")) {
            edits_.apply((*on ? "Enable " : "Disable ") + type.name,
                         [&] { document_.set_component_enabled(selected(), type.name, *on); });
        }
        const ImGuiID as_text = ImGui::GetID("as text");
        draw_menu(type, as_text);
        show_problems(document_, entity_, type.name);
        if (open && ImGui::GetStateStorage()->GetBool(as_text)) {
            draw_text_of(type.name);
        } else if (open) {
            // What every drawable has, and few need, is folded away.
            const std::span<const Field> fields = type.fields;
            const Field* rare = type.find("sort_key") != nullptr ? type.find("custom") : nullptr;
            const std::span<const Field> rest =
                fields.subspan(rare != nullptr ? rare - fields.data() : fields.size());
            draw_fields(type, fields.first(fields.size() - rest.size()));
            const auto set = std::ranges::count_if(
                rest, [&](const Field& field) { return draft_.has(entity_, {type.name, field.name}); });
            const std::string title = set == 0 ? "More" : fmt::format("More ({} set)", set);
            if (!rest.empty() &&
                ImGui::TreeNodeEx("more", ImGuiTreeNodeFlags_NoTreePushOnOpen, "%s", title.c_str())) {
                draw_fields(type, rest);
            }
        }
    }

    void draw_unknown(const std::string& key) {
        const IdScope id(key);
        const bool data = key == "data";
        ImGui::Spacing();
        const bool open = section(data ? "Data" : key, data ? "The game's own JSON." : "", 1);
        if (square_button(glyph::cross, "Remove it")) {
            remove(key);
        } else if (open) {
            if (!data) {
                show_hint("This editor does not know it, and keeps it as it is.");
            }
            draw_text_of(key);
        }
    }

    void draw_adder() {
        ImGui::Spacing();
        ImGui::Spacing();
        if (ImGui::Button("Add component", {row_width(), 0})) {
            ImGui::OpenPopup("add");
        }
        ImGui::Spacing();
        if (!ImGui::BeginPopup("add")) {
            return;
        }
        std::vector<std::string> names;
        std::ranges::transform(document_.scene().types().all(), std::back_inserter(names),
                               &ComponentType::name);
        names.insert(names.end(), {"prefab", "data"});
        std::erase_if(names, [&](const std::string& name) { return name == "transform" || all_have(name); });
        if (const std::optional<std::string> name = choose_word(names, false, title_of)) {
            edits_.apply("Add " + *name, [&] { document_.add_component(selected(), *name); });
        }
        ImGui::EndPopup();
    }

    Edits edits_;
    Document& document_;
    const SceneDraft& draft_;
    const AfterField& after_field_;
    Subjects subjects_;
    Entity entity_;
};

} // namespace

void draw_details(Document& document, const AfterField& after_field) {
    if (document.selection().empty()) {
        const Edits ends_any_gesture(document);
        show_hint("Select an entity to see its components.");
    } else {
        Details(document, after_field).draw();
    }
}

} // namespace diorama::editor

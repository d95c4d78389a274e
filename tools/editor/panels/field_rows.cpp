#include "panels/field_rows.hpp"

#include "document/keys.hpp"
#include "document/spelling.hpp"
#include "panels/value_widgets.hpp"

#include <diorama/content/sheet.hpp>
#include <diorama/scene/any_component.hpp>
#include <diorama/scene/scene_tile_map.hpp>
#include <diorama/scene/tween_fields.hpp>

#include <algorithm>

namespace diorama::editor {
namespace {

class FieldRow {
public:
    FieldRow(Edits& edits, const Subjects& subjects, const ComponentType& type, const Field& field)
        : edits_(edits), document_(edits.document), subjects_(subjects), entity_(subjects.primary),
          type_(type), field_(field), property_(type.name + '.' + field.name), json_(json_of(entity_)) {}

    void draw() {
        row_label(title_of(field_.name), field_.help, !json_.empty() || driven(), [&] { draw_menu(); });
        if (driven()) {
            const ImVec2 end = ImGui::GetItemRectMax();
            ImGui::GetWindowDrawList()->AddText(
                {end.x - ImGui::CalcTextSize(glyph::key).x,
                 end.y - ImGui::GetFrameHeight() + ImGui::GetStyle().FramePadding.y},
                key_color, glyph::key);
        }
        switch (field_.type) {
        case FieldType::texture:
            show_thumbnail(document_.scene().resources(), texture());
            return draw_reference(Reference::texture);
        case FieldType::material:
            return draw_reference(Reference::material);
        case FieldType::path:
            return draw_reference(type_.name == "tilemap" ? Reference::map : Reference::any_file);
        case FieldType::font:
            return draw_fonts();
        case FieldType::entity:
            return draw_entity();
        case FieldType::frame:
            return draw_frame();
        default:
            return draw_value();
        }
    }

private:
    /// Only a reference is worth spelling out; for the rest it is enough that the file says something.
    [[nodiscard]] std::string json_of(Entity entity) const {
        const SceneDraft& draft = document_.draft();
        const bool list = field_.type >= FieldType::points && field_.type != FieldType::font;
        return !list                                          ? draft.json(entity, {type_.name, field_.name})
               : draft.has(entity, {type_.name, field_.name}) ? "[]"
                                                              : "";
    }

    [[nodiscard]] bool driven() const {
        const auto* tweens = document_.scene().find<Tweens>(entity_);
        return tweens != nullptr && std::ranges::count(tweens->list, property_, &Tween::property) != 0;
    }

    [[nodiscard]] TextureId texture() const {
        const bool works = std::ranges::count(document_.draft().problems(entity_), type_.name,
                                              &SceneDraft::Problem::key) == 0;
        const void* component = works ? find_component(document_.scene(), entity_, type_) : nullptr;
        const FieldValue value = component != nullptr ? field_.get(component) : FieldValue();
        return value.index() != 0 ? std::get<TextureId>(value) : TextureId();
    }

    [[nodiscard]] std::string shown_json() const {
        const auto differs = [&](Entity other) { return json_of(other) != json_; };
        return std::ranges::any_of(subjects_.sample, differs) ? glyph::mixed : json_;
    }

    [[nodiscard]] std::vector<Entity> owners() const {
        std::vector<Entity> list;
        std::ranges::copy_if(document_.selection().entities(), std::back_inserter(list), [&](Entity entity) {
            return type_.name == "transform" || document_.draft().has(entity, {type_.name});
        });
        return list;
    }

    void set_json(const std::string& json) {
        edits_.apply("Set " + property_,
                     [&] { document_.set_json(owners(), {type_.name, field_.name}, json); });
    }

    void draw_menu() {
        if (ImGui::MenuItem("Reset to default", nullptr, false, !shown_json().empty())) {
            set_json("");
        }
        if (ImGui::MenuItem("Add a key", nullptr, false, can_be_keyed(field_.type))) {
            edits_.apply("Add a key", [&] {
                for (const Entity entity : owners()) {
                    add_key(document_, entity, property_);
                }
            });
        }
    }

    void draw_reference(Reference kind) {
        if (const std::optional<std::string> json =
                pick_reference(document_, kind, shown_json(), row_width())) {
            set_json(*json);
        }
    }

    /// The first font, then each fallback, and one more row to add to those.
    void draw_fonts() {
        std::vector<std::string> fonts = items_of(json_);
        const bool mixed = shown_json() != json_;
        const std::size_t rows = fonts.empty() || mixed ? 1 : fonts.size() + 1;
        for (std::size_t i = 0; i < rows; ++i) {
            const IdScope id(i);
            if (i > 0) {
                row_label("    or else", "For the characters that the fonts above lack.", i < fonts.size());
            }
            const std::string shown = mixed ? glyph::mixed : i < fonts.size() ? fonts[i] : "";
            if (const std::optional<std::string> json =
                    pick_reference(document_, Reference::font, shown, row_width())) {
                fonts.resize(std::max(fonts.size(), i + 1));
                fonts[i] = *json;
                std::erase(fonts, "");
                std::string list;
                for (const std::string& font : fonts) {
                    list += (list.empty() ? "" : ", ") + font;
                }
                set_json(fonts.size() > 1 ? '[' + list + ']' : list);
                return;
            }
        }
    }

    void draw_entity() {
        const std::string json = shown_json();
        if (Entity other; pick_entity(document_, other, unquoted_text(json).value_or(json), row_width())) {
            edits_.apply("Set " + property_, [&] { document_.set(owners(), property_, other); });
        }
    }

    /// The sheet of the texture that the component shows, or else of the entity's sprite's.
    [[nodiscard]] std::shared_ptr<const Sheet> sheet() const {
        const bool own = type_.find("texture") != nullptr;
        const FieldValue texture = document_.get(entity_, (own ? type_.name : "sprite") + ".texture");
        const auto* id = std::get_if<TextureId>(&texture);
        return id != nullptr && *id ? sheet_of(document_.scene().resources(), *id)
                                    : std::make_shared<Sheet>();
    }

    template <class List>
    static std::vector<std::string> names_in(const List& list) {
        std::vector<std::string> names;
        std::ranges::transform(list, std::back_inserter(names), [](const auto& item) { return item.name; });
        return names;
    }

    [[nodiscard]] Words words() const {
        const auto* tiles = type_.name == "tilemap" ? document_.scene().find<SceneTileMap>(entity_) : nullptr;
        if (field_.name == "clip") {
            return [this] { return names_in(sheet()->clips); };
        }
        if (tiles == nullptr) {
            return {};
        }
        return [this, tiles] {
            return field_.name == "level" ? tiles->map.info().levels : names_in(tiles->map.layers());
        };
    }

    void draw_frame() {
        const std::optional<std::string> region = unquoted_text(json_);
        if (!region) {
            draw_value();
        }
        const bool works = document_.draft().problems(entity_).empty();
        if (!region && (!field_.optional || !works || sheet()->frames.empty())) {
            return;
        }
        if (!region) {
            row_label("    or by name", "One of the regions of the texture.", false);
        }
        if (const auto name =
                pick_word(region.value_or(""), [this] { return names_in(sheet()->frames); }, row_width())) {
            set_json(name->empty() ? "" : quoted_text(*name));
        }
    }

    [[nodiscard]] unsigned mixed_parts(const FieldValue& value) const {
        const std::optional<TweenValue> parts = separate_parts(value);
        unsigned mixed = 0;
        for (const Entity other : subjects_.sample) {
            const FieldValue its = document_.get(other, property_);
            const std::optional<TweenValue> its_parts = separate_parts(its);
            for (std::size_t i = 0; its != value && i < 4; ++i) {
                mixed |= !parts || !its_parts || parts->parts.at(i) != its_parts->parts.at(i) ? 1U << i : 0;
            }
        }
        return mixed;
    }

    /// Changing one number of a pair leaves each entity its own other.
    void set_value(const FieldValue& old, const FieldValue& value) {
        const std::optional<TweenValue> from = separate_parts(old);
        const std::optional<TweenValue> to = separate_parts(value);
        if (!from || !to || to->count == 1 || *from == *to || subjects_.sample.empty()) {
            document_.set(owners(), property_, value);
            return;
        }
        for (const Entity entity : owners()) {
            TweenValue own = separate_parts(document_.get(entity, property_)).value_or(*to);
            for (std::size_t i = 0; i < own.parts.size(); ++i) {
                own.parts[i] = from->parts[i] != to->parts[i] ? to->parts[i] : own.parts[i];
            }
            document_.set(entity, property_, field_value(field_.type, own));
        }
    }

    void draw_value() {
        const FieldValue old = document_.get(entity_, property_);
        const ValueOptions options{.usual = field_.get(type_.make().get()),
                                   .first = old.index() == 0 ? first_value(document_, entity_, field_)
                                                             : FieldValue(),
                                   .mixed = mixed_parts(old),
                                   .words = words()};
        if (FieldValue value = old; edit_value(document_.scene(), field_, value, options)) {
            edits_.apply("Set " + property_, [&] { set_value(old, value); });
        }
    }

    Edits& edits_;
    Document& document_;
    const Subjects& subjects_;
    Entity entity_;
    const ComponentType& type_;
    const Field& field_;
    std::string property_;
    std::string json_;
};

} // namespace

Subjects::Subjects(const Selection& selection) : primary(selection.primary()) {
    constexpr std::size_t most = 48;
    const Entities others = selection.entities().first(selection.size() - 1);
    const std::size_t count = std::min(others.size(), most);
    for (std::size_t i = 0; i < count; ++i) {
        sample.push_back(others[i * others.size() / count]);
    }
}

void draw_field(Edits& edits, const Subjects& subjects, const ComponentType& type, const Field& field) {
    const IdScope id(field.name);
    FieldRow(edits, subjects, type, field).draw();
}

} // namespace diorama::editor

#include "document/spelling.hpp"
#include "panels/panels.hpp"
#include "panels/shading_rows.hpp"
#include "panels/value_widgets.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/scene/settings_tables.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace diorama::editor {
namespace {

/// Everything is copied out of the scene before it is shown, since a change in one row replaces it.
class SettingsPanel {
public:
    explicit SettingsPanel(Document& document)
        : rows_(document), document_(document), settings_(rows_.settings) {}

    void draw() {
        part("View", "The design size, and how it is shown.", &SettingsPanel::draw_view);
        part("Light", "", &SettingsPanel::draw_ambient);
        part("Layers", "The highest is in front.", &SettingsPanel::draw_layers);
        part("Textures", "Give an image a key to choose its filter, wrap and maps.",
             &SettingsPanel::draw_textures);
        part("Materials", "", &SettingsPanel::draw_materials);
        part("Post effects", "Passes over the finished picture, in order.", &SettingsPanel::draw_post);
    }

private:
    void part(const char* title, const char* help, void (SettingsPanel::*draw_rows)()) {
        const IdScope id(title);
        if (section(title, help, 0)) {
            (this->*draw_rows)();
        }
        ImGui::Spacing();
    }

    [[nodiscard]] const Scene& scene() const { return document_.scene(); }

    /// The line of one layer, texture or material, with its menu. Returns whether it is unfolded.
    bool entry(const std::string& name, const std::string& note, FieldType kind, const Place& place,
               const std::string& key) {
        const bool broken =
            std::ranges::count(document_.draft().problems({}), key, &SceneDraft::Problem::key) != 0;
        const float end = ImGui::GetCursorPosX() + row_width(1);
        ImGui::AlignTextToFramePadding();
        const bool open =
            ImGui::TreeNodeEx("entry",
                              ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_AllowItemOverlap |
                                  ImGuiTreeNodeFlags_SpanAvailWidth,
                              "%s", name.empty() ? "(no name)" : name.c_str());
        ImGui::SameLine(end - ImGui::CalcTextSize(note.c_str()).x);
        ImGui::TextDisabled("%s", note.c_str());
        if (square_button(glyph::more, "Rename or remove")) {
            ImGui::OpenPopup("menu");
        }
        if (ImGui::BeginPopup("menu")) {
            if (std::string typed = name; ask_text("Name", typed) && typed != name) {
                rows_.edits.apply("Rename", [&] {
                    name.empty() && kind == FieldType::layer ? settings_.add_layer(typed, std::stoi(note))
                                                             : document_.rename_setting(kind, name, typed);
                });
            }
            if (ImGui::MenuItem(kind == FieldType::layer && Layers().find(name) ? "Reset" : "Remove", nullptr,
                                false, settings_.has(place))) {
                rows_.set_json("Remove " + name, place, "");
            }
            ImGui::EndPopup();
        }
        return open || broken;
    }

    static bool adding(const char* label) {
        if (ImGui::Button(label, {row_width(), 0})) {
            ImGui::OpenPopup("add");
        }
        return ImGui::BeginPopup("add");
    }

    void draw_view() {
        const View view = scene().view();
        rows_.problem({"view"}, "view");
        rows_.fields({"view"}, view_table(), &view);
    }

    void draw_ambient() {
        const Field field{.type = FieldType::color};
        FieldValue value = scene().ambient();
        rows_.problem({"ambient"}, "ambient");
        row_label("Ambient", "The light that falls everywhere. Darken it for lights to show.",
                  settings_.has({"ambient"}));
        if (edit_value(scene(), field, value)) {
            rows_.set_json("Set ambient", {"ambient"},
                           value == FieldValue(colors::white) ? "" : document_.draft().spell(field, value));
        }
    }

    void draw_layer(const Layers& layers, std::int32_t index) {
        const std::string name(layers.name(index));
        const Place place = settings_.layer(index);
        const std::string key = fmt::format("layers[{}]", place.back());
        // Its entry stays the same while its index is dragged.
        const IdScope id(name.empty() ? std::to_string(index) : name);
        if (!entry(name, std::to_string(index), FieldType::layer, place, key)) {
            return;
        }
        ImGui::Indent();
        rows_.problem(place, key);
        if (double moved = index; !name.empty()) {
            row_label("Index", "Lower draws first.", settings_.has(place / "index"));
            const bool changed =
                edit_numbers({&moved, 1}, 1, detail::capacity<std::int32_t>(), 0, row_width());
            if (const auto to = static_cast<std::int32_t>(moved); changed && layers.name(to).empty()) {
                rows_.set_json("Set index", place / "index",
                               Layers().find(name) == to ? "" : std::to_string(to));
            }
        }
        const Layer layer = layers[index];
        rows_.fields(place, layer_table(), &layer);
        const auto found = scene().effects().find(index);
        const std::optional<Effect> effect =
            found != scene().effects().end() ? std::optional(found->second) : std::nullopt;
        rows_.effect(place / "effect", effect ? &*effect : nullptr);
        ImGui::Unindent();
    }

    void draw_layers() {
        const Layers layers = scene().layers();
        rows_.problem({"layers"}, "layers");
        std::vector<std::string> unshown = settings_.keys({"layers"});
        for (const Layers::Entry& layer : layers.entries() | std::views::reverse) {
            const Place place = settings_.layer(layer.index);
            if (std::erase(unshown, place.back()) != 0 || !layers.name(layer.index).empty()) {
                draw_layer(layers, layer.index);
            }
        }
        for (const std::string& item : unshown) {
            rows_.problem({"layers", item}, fmt::format("layers[{}]", item));
        }
        if (adding("Add a layer")) {
            std::int32_t index = layer::entities;
            while (!layers.name(index).empty()) {
                index += 10;
            }
            if (std::string name; ask_text("Its name", name)) {
                rows_.edits.apply("Add a layer", [&] { settings_.add_layer(name, index); });
            }
            ImGui::EndPopup();
        }
    }

    void draw_file(const Place& place, const char* key, const char* help) {
        const IdScope id(key);
        row_label(title_of(key), help, settings_.has(place / key));
        const bool optional = std::string_view(key) != "file";
        if (const auto json = pick_reference(document_, Reference::image, settings_.json(place / key),
                                             row_width(), optional)) {
            rows_.set_json(fmt::format("Set {}", key), place / key, *json);
        }
    }

    void draw_texture(const Place& place, TextureId texture) {
        if (!settings_.has(place / "camera")) {
            draw_file(place, "file", "An image, an Aseprite file or an atlas.");
            draw_file(place, "normal", "A normal map, laid out like the file.");
            draw_file(place, "emission", "What is added after lighting, laid out like the file.");
        } else {
            row_label("Camera", "The entity whose camera's picture this is.", true);
            if (Entity camera;
                pick_entity(document_, camera, settings_.text(place / "camera"), row_width()) && camera) {
                rows_.set_json("Set camera", place / "camera", quoted_text(scene().name(camera)));
            }
            const Field field{.type = FieldType::size, .range = {1, 4096}};
            row_label("Size", "In texels.", true);
            FieldValue size =
                scene().resources().contains(texture) ? scene().resources().size(texture).vec() : Vec2(1, 1);
            if (edit_value(scene(), field, size)) {
                rows_.edits.apply("Set size", [&] {
                    settings_.set_json(place / "size", document_.draft().spell(field, size));
                });
            }
        }
        if (scene().resources().contains(texture)) {
            const Sampler sampler = scene().resources().sampler(texture);
            rows_.fields(place, sampler_table(), &sampler, {"filter", "mag_filter", "wrap", "wrap_y"});
        }
    }

    /// Gives an image a key, and makes what names it by its path use that key.
    void add_texture(const std::string& file) {
        const std::string path = unquoted_text(file).value();
        const std::string key = settings_.add({"textures"}, std::filesystem::path(path).stem().string(),
                                              fmt::format(R"({{"file": {}}})", file));
        const std::function<void(Entity)> use_key = [&](Entity parent) {
            for (const Entity entity : scene().children(parent)) {
                for (const std::string& component : document_.draft().keys(entity)) {
                    if (scene().types().find(component) != nullptr &&
                        document_.draft().json(entity, {component, "texture"}) == file) {
                        document_.set_json({&entity, 1}, {component, "texture"}, quoted_text(key));
                    }
                }
                use_key(entity);
            }
        };
        use_key({});
    }

    void draw_textures() {
        rows_.problem({"textures"}, "textures");
        show_problems(document_, {}, "cameras");
        std::size_t count = 0;
        for (const std::string& key : settings_.keys({"textures"})) {
            const IdScope id(count++);
            const Place place{"textures", key};
            const auto named = std::ranges::find(scene().textures(), key, &Named<TextureId>::name);
            const TextureId texture = named != scene().textures().end() ? named->id : TextureId();
            const Size size = texture ? scene().resources().size(texture) : Size();
            if (entry(key, texture ? fmt::format("{} × {}", size.width, size.height) : "", FieldType::texture,
                      place, "textures." + key)) {
                ImGui::Indent();
                show_problems(document_, {}, "textures." + key);
                draw_texture(place, texture);
                ImGui::Unindent();
            }
        }
        if (adding("Add a texture")) {
            if (const std::optional<std::string> file =
                    choose_reference(document_, Reference::image, false)) {
                rows_.edits.apply("Add a texture", [&] { add_texture(*file); });
            }
            ImGui::EndPopup();
        }
    }

    void draw_materials() {
        rows_.problem({"materials"}, "materials");
        std::size_t count = 0;
        for (const std::string& key : settings_.keys({"materials"})) {
            const IdScope id(count++);
            const Place place{"materials", key};
            const std::string shader =
                std::filesystem::path(settings_.text(place / "shader")).filename().string();
            if (entry(key, shader, FieldType::material, place, "materials." + key)) {
                ImGui::Indent();
                rows_.problem(place, "materials." + key);
                const auto named = std::ranges::find(scene().materials(), key, &Named<MaterialId>::name);
                const std::optional<Material> material =
                    named != scene().materials().end()
                        ? std::optional(scene().resources().material(named->id))
                        : std::nullopt;
                rows_.material(place, material ? &*material : nullptr);
                ImGui::Unindent();
            }
        }
        if (adding("Add a material")) {
            if (const std::optional<std::string> json =
                    choose_reference(document_, Reference::material_shader, true)) {
                const std::string stem =
                    std::filesystem::path(unquoted_text(*json).value_or("material")).stem().string();
                rows_.edits.apply("Add a material", [&] {
                    settings_.add({"materials"}, stem,
                                  json->empty() ? "{}" : fmt::format(R"({{"shader": {}}})", *json));
                });
            }
            ImGui::EndPopup();
        }
    }

    void draw_post() {
        rows_.problem({"post"}, "post");
        rows_.passes({"post"}, std::vector(scene().post()));
    }

    SettingsRows rows_;
    Document& document_;
    Settings& settings_;
};

} // namespace

void draw_settings(Document& document) {
    SettingsPanel(document).draw();
}

} // namespace diorama::editor

#include "panels/pickers.hpp"

#include "document/spelling.hpp"
#include "panels/panels.hpp"
#include "panels/rows.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/imgui/backend.hpp>
#include <diorama/scene/settings_tables.hpp>

#include <imgui_internal.h>

#include <algorithm>
#include <cstring>

namespace diorama::editor {
namespace {

namespace fs = std::filesystem;

constexpr const char* nothing = "(none)";

bool has_word(const std::string& text, const std::string& part) {
    return part.empty() || ImStristr(text.c_str(), nullptr, part.c_str(), nullptr) != nullptr;
}

/// The extensions of the files that are offered, each followed by a space; all of them when empty.
std::string_view extensions(Reference kind) {
    switch (kind) {
    case Reference::texture:
    case Reference::image:
        return ".png .jpg .jpeg .webp .ase .aseprite .json ";
    case Reference::font:
        return ".ttf .otf .ttc .fnt ";
    case Reference::map:
        return ".tmx .tmj .ldtk ";
    case Reference::scene:
        return ".json ";
    case Reference::material_shader:
    case Reference::effect_shader:
        return ".glsl .frag .fs .spv ";
    default:
        return "";
    }
}

/// The files under a folder, by their paths from it. A huge tree is looked at only in part.
std::vector<std::string> files_in(const fs::path& folder, std::string_view wanted) {
    constexpr int most = 4000;
    std::vector<std::string> files;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (int seen = 0; !error && entry != fs::end(entry) && seen < most; entry.increment(error), ++seen) {
        const fs::path& path = entry->path();
        std::error_code ignored;
        if (path.filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(ignored) &&
                   (wanted.empty() || (path.has_extension() &&
                                       has_word(std::string(wanted), path.extension().string() + ' ')))) {
            files.push_back(path.lexically_relative(folder).generic_string());
        }
    }
    // JSON is as often a scene as an atlas.
    std::ranges::sort(files, {},
                      [](const std::string& file) { return std::pair(file.ends_with(".json"), file); });
    return files;
}

/// What can be named without a file.
std::vector<std::string> words_for(const Scene& scene, Reference kind) {
    std::vector<std::string> words;
    const auto names = Shader::built_in_names();
    const auto effects = std::ranges::find(names, "blur");
    if (kind == Reference::texture) {
        std::ranges::transform(scene.textures(), std::back_inserter(words), &Named<TextureId>::name);
    } else if (kind == Reference::material) {
        std::ranges::transform(scene.materials(), std::back_inserter(words), &Named<MaterialId>::name);
        std::ranges::copy(material_table().find("blend")->choices, std::back_inserter(words));
    } else if (kind == Reference::material_shader) {
        words = {names.begin(), effects};
    } else if (kind == Reference::effect_shader) {
        words = {effects, names.end()};
    }
    return words;
}

std::optional<std::string> spell_file(const Document& document, const fs::path& file) {
    try {
        return document.draft().spell({.type = FieldType::path}, file);
    } catch (const Error& error) {
        document.report(error);
        return std::nullopt;
    }
}

bool begin_box(const std::string& shown, bool dim, float width) {
    ImGui::SetNextItemWidth(width);
    ImGui::PushStyleColor(ImGuiCol_Text,
                          ImGui::GetStyleColorVec4(dim ? ImGuiCol_TextDisabled : ImGuiCol_Text));
    const bool open = ImGui::BeginCombo("##pick", shown.c_str(), ImGuiComboFlags_HeightLargest);
    ImGui::PopStyleColor();
    return open;
}

const ImGuiPayload* dropped(const char* type) {
    const ImGuiPayload* payload = nullptr;
    if (ImGui::BeginDragDropTarget()) {
        payload = ImGui::AcceptDragDropPayload(type);
        ImGui::EndDragDropTarget();
    }
    return payload;
}

void list_named(const Scene& scene, Entity parent, std::vector<std::string>& names) {
    for (const Entity child : scene.children(parent)) {
        if (!scene.name(child).empty()) {
            names.push_back(scene.name(child));
        }
        list_named(scene, child, names);
    }
}

} // namespace

std::optional<std::string> choose_word(const std::vector<std::string>& words, bool open,
                                       const std::function<std::string(const std::string&)>& shown) {
    std::string typed;
    const bool entered = ask_text(open ? "Search, or type one" : "Search", typed);
    std::vector<std::pair<const std::string*, std::string>> matches;
    for (const std::string& word : words) {
        if (std::string text = shown ? shown(word) : word; has_word(text, typed)) {
            matches.emplace_back(&word, std::move(text));
        }
    }
    if (entered) {
        const bool exact = std::ranges::count(words, typed) != 0;
        return !matches.empty() && !exact          ? *matches.front().first
               : exact || (open && !typed.empty()) ? std::optional(typed)
                                                   : std::nullopt;
    }
    std::optional<std::string> chosen;
    const float lines = std::clamp(static_cast<float>(matches.size()), 1.0F, 16.0F);
    ImGui::BeginChild("words", {std::max(ImGui::GetContentRegionAvail().x, ImGui::GetFontSize() * 15),
                                lines * ImGui::GetTextLineHeightWithSpacing()});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(matches.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const IdScope id(i);
            const float left = ImGui::GetCursorPosX();
            chosen = ImGui::Selectable("##word") ? *matches[i].first : chosen;
            ImGui::SameLine(left + 1);
            ImGui::TextUnformatted(matches[i].second.c_str());
        }
    }
    if (matches.empty()) {
        show_hint(open && !typed.empty() ? "Enter uses it as typed." : "Nothing to choose from.");
    }
    ImGui::EndChild();
    if (chosen) {
        ImGui::CloseCurrentPopup();
    }
    return chosen;
}

std::optional<std::string> pick_word(const std::string& current, const Words& words, float width) {
    std::optional<std::string> chosen;
    if (begin_box(current.empty() ? nothing : current, current.empty(), width)) {
        std::vector<std::string> all = words();
        all.insert(all.begin(), nothing);
        chosen = choose_word(all, true);
        ImGui::EndCombo();
    }
    return chosen == nothing ? "" : chosen;
}

std::optional<std::string> choose_reference(const Document& document, Reference kind, bool may_be_none) {
    const fs::path folder = document.path().parent_path();
    const std::vector<std::string> words = words_for(document.scene(), kind);
    std::vector<std::string> all(may_be_none ? 1 : 0, nothing);
    std::ranges::copy(words, std::back_inserter(all));
    if (kind != Reference::material) {
        std::ranges::remove_copy(files_in(folder, extensions(kind)), std::back_inserter(all),
                                 document.path().filename().string());
    }
    const std::optional<std::string> chosen = choose_word(all, kind != Reference::material);
    if (!chosen || chosen == nothing) {
        return chosen ? std::optional<std::string>("") : std::nullopt;
    }
    return std::ranges::count(words, *chosen) != 0 ? quoted_text(*chosen)
                                                   : spell_file(document, folder / *chosen);
}

std::optional<std::string> pick_reference(const Document& document, Reference kind, const std::string& json,
                                          float width, bool may_be_none) {
    const bool none = json.empty() || json == "null";
    const std::string text = unquoted_text(json).value_or(json);
    const char* usual = kind == Reference::material ? "alpha"
                        : kind == Reference::font   ? "built-in"
                                                    : nothing;
    std::optional<std::string> chosen;
    if (begin_box(none ? usual : text.substr(text.rfind('/') + 1), none, width)) {
        chosen = choose_reference(document, kind, may_be_none && kind != Reference::material);
        ImGui::EndCombo();
        return kind == Reference::material && chosen == "\"alpha\"" ? "" : chosen;
    }
    show_help(text.find('/') != std::string::npos ? text : "");
    if (const ImGuiPayload* file = kind != Reference::material ? dropped(file_payload) : nullptr) {
        chosen = spell_file(document, std::string(static_cast<const char*>(file->Data), file->DataSize));
    }
    return chosen;
}

bool pick_entity(const Document& document, Entity& entity, const std::string& shown, float width) {
    const Scene& scene = document.scene();
    const std::optional<std::string> name = pick_word(
        shown,
        [&] {
            std::vector<std::string> names;
            list_named(scene, {}, names);
            return names;
        },
        width);
    if (name) {
        entity = scene.find(*name);
        return entity || name->empty();
    }
    const ImGuiPayload* entities = dropped(entities_payload);
    if (entities == nullptr || entities->DataSize < static_cast<int>(sizeof(Entity))) {
        return false;
    }
    std::memcpy(&entity, entities->Data, sizeof(Entity));
    return scene.contains(entity);
}

bool pick_layer(const Layers& layers, std::int32_t& index, bool mixed, float width) {
    using Limits = std::numeric_limits<std::int32_t>;
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float number_width = std::min(ImGui::GetFontSize() * 3.2F, width / 2);
    const bool endless = index == Limits::min() || index == Limits::max();
    const std::string name(endless ? (index < 0 ? "lowest" : "highest") : layers.name(index));
    bool changed = false;
    if (begin_box(mixed          ? glyph::mixed
                  : name.empty() ? "(no name)"
                                 : name,
                  name.empty() || endless, width - number_width - gap)) {
        std::vector<Layers::Name> names(layers.names().begin(), layers.names().end());
        std::ranges::stable_sort(names, std::greater(), &Layers::Name::index);
        for (const Layers::Name& layer : names) {
            if (ImGui::MenuItem(layer.name.c_str(), std::to_string(layer.index).c_str(),
                                layer.index == index)) {
                index = layer.index;
                changed = true;
            }
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine(0, gap);
    ImGui::SetNextItemWidth(number_width);
    return ImGui::DragScalar("##index", ImGuiDataType_S32, &index, 0.25F, nullptr, nullptr,
                             mixed || endless ? glyph::mixed : "%d") ||
           changed;
}

void show_thumbnail(const Resources& resources, TextureId texture) {
    if (!resources.contains(texture)) {
        return;
    }
    const float side = ImGui::GetFrameHeight();
    const Vec2 size = resources.size(texture).vec();
    const Vec2 margin = (Vec2(1, 1) - size / std::max(size.x, size.y)) * (side / 2.0);
    ImGui::Dummy({side, side});
    const auto [x, y] = std::pair(static_cast<float>(margin.x), static_cast<float>(margin.y));
    const ImVec2 low = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddImage(ImGuiBackend::texture(texture), {low.x + x, low.y + y},
                                         {low.x + side - x, low.y + side - y});
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
}

} // namespace diorama::editor

#include "io/scene_file/references.hpp"

#include "core/place.hpp"
#include "draw/store.hpp"
#include "io/assets/cache.hpp"
#include "io/scene_file/fields.hpp"
#include "io/scene_file/shading.hpp"
#include "scene/property.hpp"
#include "scene/tables.hpp"

#include <diorama/content/sheet.hpp>
#include <diorama/draw/resources.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace diorama::internal::io {
namespace {

namespace fs = std::filesystem;

template <class Id>
bool has_key(const std::vector<Named<Id>>& list, const std::string& key) {
    return std::ranges::count(list, key, &Named<Id>::name) != 0;
}

/// Adds `id` under `stem`, numbered if that is taken.
template <class Id>
std::string add_key(std::vector<Named<Id>>& list, const std::string& stem, Id id) {
    std::string key = stem;
    for (int number = 2; has_key(list, key); ++number) {
        key = fmt::format("{}_{}", stem, number);
    }
    list.push_back({key, id});
    return key;
}

template <class Settings>
Json with_fields(Json object, const ComponentType& table, const Settings& settings) {
    Settings defaults;
    write_fields(object, table, &settings, &defaults);
    return object;
}

Json write_mask_end(MaskEnd end, const References& references) {
    Json object = {{"layer", references.layer(end.layer)}};
    if (end.order != MaskEnd().order) {
        object["order"] = end.order;
    }
    return object;
}

Json write_tweens(const std::vector<Tween>& tweens, const ComponentTypes& types) {
    Json list = Json::array();
    for (const Tween& tween : tweens) {
        const FieldType type = scene::find_property(types, tween.property).field->type;
        Json object = {{"property", tween.property}, {"keys", write_keys(tween.keys, type)}};
        Tween defaults;
        write_fields(object, tween_table(), &tween, &defaults);
        list.push_back(std::move(object));
    }
    return list;
}

/// As real_folder(), but the disk has no say in the names of a game's own reader.
fs::path folder_of(const fs::path& file, const Assets& assets) {
    std::error_code ignored;
    return AssetCache::of(assets).files->identity(fs::absolute(file, ignored).parent_path());
}

} // namespace

fs::path real_folder(const fs::path& file) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(file, ignored).parent_path(), ignored);
}

bool is_relative_schema(std::string_view text) {
    return !text.empty() && !text.starts_with('/') && text.find(':') == std::string_view::npos;
}

References::References(const Scene& scene, const fs::path& path, const Assets& assets)
    : scene_(scene), assets_(assets), folder_(folder_of(path, assets)),
      textures_(scene.textures().begin(), scene.textures().end()),
      materials_(scene.materials().begin(), scene.materials().end()) {}

Json References::layer(std::int32_t index) const {
    const std::string_view name = scene_.layers().name(index);
    return name.empty() ? Json(index) : Json(name);
}

std::string References::path(const fs::path& file) const {
    return file.empty()
               ? ""
               : (folder_of(file, assets_) / file.filename()).lexically_proximate(folder_).generic_string();
}

std::string References::file_of(TextureId texture) const {
    const std::optional<fs::path> file = assets_.file(texture);
    if (!file) {
        throw Error("the texture was not loaded from a file, so a scene file cannot name it");
    }
    return path(*file);
}

const CameraTexture* References::filmed(TextureId texture) const {
    const auto found = std::ranges::find(scene_.camera_textures(), texture, &CameraTexture::texture);
    return found == scene_.camera_textures().end() ? nullptr : &*found;
}

std::string References::texture(TextureId texture) {
    if (const auto named = std::ranges::find(textures_, texture, &Named<TextureId>::id);
        named != textures_.end()) {
        return named->name;
    }
    if (filmed(texture) != nullptr) {
        return add_key(textures_, "camera", texture);
    }
    std::string& file = texture_paths_[{texture.index, texture.generation}];
    if (file.empty()) {
        file = file_of(texture);
    }
    // A bare path means the default sampler and no maps, and loses to a key that is spelt the same.
    const bool path_will_do = scene_.resources().sampler(texture) == Sampler() &&
                              scene_.resources().maps(texture) == TextureMaps() && !has_key(textures_, file);
    return path_will_do ? file : add_key(textures_, fs::path(file).stem().string(), texture);
}

Json References::font(const Font& font) const {
    Json list = Json::array();
    for (const Font& part : font.parts()) {
        const std::optional<fs::path> file = assets_.file(part);
        if (!file && part != Font()) {
            throw Error("the font was not loaded from a file, so a scene file cannot name it");
        }
        list.push_back(file ? Json(path(*file)) : Json());
    }
    return list.size() == 1 ? list.front() : list;
}

std::string References::material(MaterialId material) {
    if (const auto named = std::ranges::find(materials_, material, &Named<MaterialId>::id);
        named != materials_.end()) {
        return named->name;
    }
    if (material.generation == 0) {
        const std::string& word = material_table().find("blend")->choices.at(material.index);
        if (!has_key(materials_, word)) {
            return word;
        }
    }
    return add_key(materials_, "material", material);
}

std::string References::entity(Entity entity) {
    const std::string& name = scene_.name(entity);
    if (name.empty()) {
        throw Error("the entity that it refers to has no name");
    }
    if ((names_ ? *names_ : names_.emplace(scene_)).find(name) != entity) {
        throw Error(fmt::format("the name \"{}\" is ambiguous: it would mean another entity", name));
    }
    return name;
}

std::optional<Named<TextureId>> References::region(TextureId texture, Entity entity) const {
    const Resources& resources = scene_.resources();
    if (!texture || assets_.file(texture)) {
        return std::nullopt;
    }
    const draw::Store& store = *draw::Store::of(resources);
    std::vector<Named<TextureId>> atlases = textures_;
    atlases.push_back({{}, store.id_of(store.texture(texture).owner)});
    if (const auto* own = scene_.find<Atlas>(entity)) {
        atlases.insert(atlases.begin(), {{}, own->texture});
    }
    // A sheet's file is named by its first page, whichever page the frame is on.
    const std::shared_ptr<const Sheet> sheet = sheet_of(resources, texture);
    if (const SheetFrame* frame = sheet->find_frame(texture)) {
        atlases.push_back({{}, store.id_of(store.texture(sheet->frames.front().texture).owner)});
        for (const Named<TextureId>& atlas : atlases) {
            if (resources.contains(atlas.id) && assets_.file(atlas.id) &&
                sheet_of(resources, atlas.id) == sheet) {
                return Named<TextureId>{frame->name, atlas.id};
            }
        }
    }
    for (const Named<TextureId>& atlas : atlases) {
        for (std::string& name :
             resources.contains(atlas.id) ? resources.region_names(atlas.id) : std::vector<std::string>()) {
            if (resources.region(atlas.id, name) == texture) {
                return Named<TextureId>{std::move(name), atlas.id};
            }
        }
    }
    return std::nullopt;
}

Json References::value(const Field& field, const FieldValue& held) {
    switch (field.type) {
    case FieldType::layer:
        return layer(static_cast<std::int32_t>(std::get<double>(held)));
    case FieldType::layer_range:
        return Json::array({layer(std::get<LayerRange>(held).from), layer(std::get<LayerRange>(held).to)});
    case FieldType::mask_end:
        return write_mask_end(std::get<MaskEnd>(held), *this);
    case FieldType::path:
        return path(std::get<std::filesystem::path>(held));
    case FieldType::texture:
        return std::get<TextureId>(held) ? Json(texture(std::get<TextureId>(held))) : Json();
    case FieldType::font:
        return font(std::get<Font>(held));
    case FieldType::material:
        return material(std::get<MaterialId>(held));
    case FieldType::entity:
        return scene_.contains(std::get<Entity>(held)) ? Json(entity(std::get<Entity>(held))) : Json();
    case FieldType::layer_routes: {
        Json object = Json::object();
        for (const LayerRoute& route : std::get<std::vector<LayerRoute>>(held)) {
            object.emplace(route.name, layer(route.layer));
        }
        return object;
    }
    case FieldType::tweens:
        return write_tweens(std::get<std::vector<Tween>>(held), scene_.types());
    default:
        return write_plain(field, held);
    }
}

Json References::layers() {
    const Layers standard;
    const Layers& layers = scene_.layers();
    Json list = Json::array();
    std::set<std::int32_t> written;
    const auto add = [&](Json entry, std::int32_t index) {
        const bool first = written.insert(index).second;
        core::at(list.size(), [&] {
            entry = with_fields(std::move(entry), layer_table(), first ? layers[index] : Layer());
            if (const auto effect = scene_.effects().find(index); first && effect != scene_.effects().end()) {
                entry["effect"] = core::at("effect", [&] { return write_effect(effect->second, *this); });
            }
        });
        list.push_back(std::move(entry));
    };
    for (const Layers::Name& name : layers.names()) {
        if (std::ranges::count(standard.names(), name) == 0) {
            add({{"name", name.name}, {"index", name.index}}, name.index);
        }
    }
    std::set<std::int32_t> changed;
    for (const auto& [index, settings] : layers.entries()) {
        if (settings != Layer()) {
            changed.insert(index);
        }
    }
    for (const auto& [index, effect] : scene_.effects()) {
        changed.insert(index);
    }
    for (const std::int32_t index : changed) {
        if (!written.contains(index)) {
            add({{layers.name(index).empty() ? "index" : "name", layer(index)}}, index);
        }
    }
    return list;
}

Json References::textures() {
    Json object = Json::object();
    for (const Named<TextureId>& texture : textures_) {
        object[texture.name] = core::at(texture.name, [&] {
            if (const CameraTexture* own = filmed(texture.id)) {
                const Size size = scene_.resources().size(texture.id);
                return with_fields({{"camera", entity(own->camera)}, {"size", {size.width, size.height}}},
                                   sampler_table(), scene_.resources().sampler(texture.id));
            }
            Json entry = {{"file", file_of(texture.id)}};
            const TextureMaps maps = scene_.resources().maps(texture.id);
            if (maps.normal) {
                entry["normal"] = core::at("normal", [&] { return file_of(maps.normal); });
            }
            if (maps.emission) {
                entry["emission"] = core::at("emission", [&] { return file_of(maps.emission); });
            }
            return with_fields(std::move(entry), sampler_table(), scene_.resources().sampler(texture.id));
        });
    }
    return object;
}

Json References::materials() {
    Json object = Json::object();
    for (const Named<MaterialId>& material : materials_) {
        object[material.name] = core::at(
            material.name, [&] { return write_material(scene_.resources().material(material.id), *this); });
    }
    return object;
}

} // namespace diorama::internal::io

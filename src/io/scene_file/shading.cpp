#include "io/scene_file/shading.hpp"

#include "core/place.hpp"
#include "core/text.hpp"
#include "draw/shadings.hpp"
#include "io/assets/cache.hpp"
#include "io/scene_file/fields.hpp"
#include "io/scene_file/references.hpp"
#include "scene/nearest.hpp"
#include "scene/tables.hpp"
#include "scene/world.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::internal::io {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

double read_scalar(const Json& json) {
    if (!json.is_number() && !json.is_boolean()) {
        expected("a number, true or false", json);
    }
    return json.is_boolean() ? static_cast<double>(json.get<bool>()) : json.get<double>();
}

template <class Item, class Read>
void set_list(Uniforms& uniforms, const std::string& name, const Json& list, Read read) {
    std::vector<Item> items;
    for_each_item(list, [&](const Json& item) { items.push_back(read(item)); });
    uniforms.set(name, items);
}

/// Vectors, or the columns of matrices, all as long as the first.
void set_vectors(Uniforms& uniforms, const std::string& name, const Json& list) {
    const std::size_t width = list.front().size();
    const auto read = [&](const Json& item) {
        if (!item.is_array() || item.size() != width || width < 2 || width > 4) {
            expected("a list of 2 to 4 numbers, as long as the others", item);
        }
        return std::array{read_scalar(item[0]), read_scalar(item[1]),
                          read_scalar(item[std::min<std::size_t>(2, width - 1)]),
                          read_scalar(item[width - 1])};
    };
    if (width == 2) {
        set_list<Vec2>(uniforms, name, list, [&](const Json& item) {
            const auto p = read(item);
            return Vec2(p[0], p[1]);
        });
    } else if (width == 3) {
        set_list<Vec3>(uniforms, name, list, [&](const Json& item) {
            const auto p = read(item);
            return Vec3(p[0], p[1], p[2]);
        });
    } else {
        set_list<Vec4>(uniforms, name, list, [&](const Json& item) {
            const auto p = read(item);
            return Vec4(p[0], p[1], p[2], p[3]);
        });
    }
}

Json write_uniform(const Uniforms::Entry& value, References& references) {
    if (value.width == 0) {
        return value.texture ? Json(references.texture(value.texture)) : Json();
    }
    Json items = Json::array();
    for (std::size_t i = 0; i < value.numbers.size(); i += value.width) {
        const double* part = &value.numbers[i];
        if (value.colors) {
            items.push_back(write_color({part[0], part[1], part[2], part[3]}));
            continue;
        }
        Json& item = items.emplace_back(Json::array());
        std::for_each(part, part + value.width, [&](double number) {
            const bool is_float = static_cast<float>(number) == number && std::abs(number) < 0x1p24;
            item.push_back(write_plain({}, is_float ? shortest(static_cast<float>(number)) : number));
        });
        item = value.width == 1 ? Json(item[0]) : Json(item);
    }
    return items.size() == 1 ? items[0] : items;
}

void write_uniforms(Json& owner, const Uniforms& uniforms, References& references) {
    for (const Uniforms::Entry& value : uniforms.entries()) {
        owner["uniforms"][value.name] =
            core::at("uniforms." + value.name, [&] { return write_uniform(value, references); });
    }
}

std::string write_shader(const Shader& shader, const References& references) {
    if (shader.is_built_in()) {
        return shader.name();
    }
    if (shader.files().empty() || shader.files().front().empty()) {
        throw Error({}, "shader", "the shader was not loaded from a file, so a scene file cannot name it");
    }
    const std::string path = references.path(shader.files().front());
    return names_a_built_in(path) ? "./" + path : path;
}

} // namespace

bool names_a_built_in(std::string_view text) {
    return std::ranges::any_of(Shader::built_in_names(),
                               [&](std::string_view name) { return core::equal_ignoring_case(name, text); });
}

Shader ShadingReader::shader(const Json& json) {
    const std::string& text = read_text(json);
    if (names_a_built_in(text)) {
        return Shader::built_in(text);
    }
    const fs::path path = AssetCache::of(assets_).find(folder_, text);
    if (!AssetCache::of(assets_).is_a_path(path)) {
        throw Error(scene::unknown("built-in shader", text,
                                   {Shader::built_in_names().begin(), Shader::built_in_names().end()}));
    }
    return assets_.shader(path);
}

TextureId ShadingReader::texture(const std::string& text) {
    if (scene::World::of(settings_).textures.find(text) != nullptr) {
        return settings_.texture(text);
    }
    const fs::path path = AssetCache::of(assets_).find(folder_, text);
    return AssetCache::of(assets_).is_a_path(path) ? assets_.texture(path) : settings_.texture(text);
}

Uniforms ShadingReader::uniforms(const Json& owner) {
    Uniforms result;
    if_member(owner, "uniforms", [&](const Json& object) {
        for_each_member(object,
                        [&](const std::string& name, const Json& json) { add_uniform(name, json, result); });
    });
    return result;
}

/// An object is a struct, whose members a shader has as uniforms of their own.
void ShadingReader::add_uniform(const std::string& name, const Json& json, Uniforms& uniforms) {
    const auto any = [&](auto is) { return json.is_array() && std::any_of(json.begin(), json.end(), is); };
    if (json.is_object()) {
        for_each_member(json, [&](const std::string& key, const Json& member) {
            add_uniform(name + '.' + key, member, uniforms);
        });
    } else if (any([](const Json& item) { return item.is_object(); })) {
        std::size_t index = 0;
        for_each_item(json, [&](const Json& item) {
            add_uniform(fmt::format("{}[{}]", name, index++), item, uniforms);
        });
    } else if (any([](const Json& item) { return item.is_string(); })) {
        set_list<Color>(uniforms, name, json, read_color);
    } else if (any([](const Json& item) { return item.is_array(); })) {
        set_vectors(uniforms, name, json);
    } else if (json.is_array()) {
        set_list<double>(uniforms, name, json, read_scalar);
    } else if (json.is_string() && !read_text(json).starts_with('#')) {
        uniforms.set(name, texture(read_text(json)));
    } else if (json.is_string()) {
        uniforms.set(name, read_color(json));
    } else if (json.is_null()) {
        uniforms.set(name, TextureId());
    } else {
        uniforms.set(name, read_scalar(json));
    }
}

Material ShadingReader::material(const Json& object) {
    Material result;
    read_fields(object, material_table(), &result, std::array{"shader"sv, "uniforms"sv});
    if_member(object, "shader",
              [&](const Json& json) { result.shader = json.is_null() ? Shader() : shader(json); });
    result.uniforms = uniforms(object);
    return result;
}

std::vector<EffectPass> ShadingReader::passes(const Json& list) {
    std::vector<EffectPass> result;
    for_each_item(list, [&](const Json& entry) {
        EffectPass& pass = result.emplace_back();
        if (entry.is_string()) {
            pass.shader = shader(entry);
            return;
        }
        if (!entry.is_object()) {
            expected("a shader's path, a built-in's name or an object", entry);
        }
        check_keys(entry, nullptr, std::array{"shader"sv, "uniforms"sv, "enabled"sv});
        if_member(entry, "shader", [&](const Json& json) { pass.shader = shader(json); });
        if_member(entry, "enabled", [&](const Json& json) { pass.enabled = read_boolean(json); });
        pass.uniforms = uniforms(entry);
        draw::validate(pass);
    });
    return result;
}

Effect ShadingReader::effect(const Json& object) {
    Effect result;
    read_fields(object, effect_table(), &result, std::array{"passes"sv, "uniforms"sv});
    if_member(object, "passes", [&](const Json& list) { result.passes = passes(list); });
    result.uniforms = uniforms(object);
    draw::validate(result);
    return result;
}

Json write_material(const Material& material, References& references) {
    Json object = Json::object();
    if (material.shader) {
        object["shader"] = write_shader(material.shader, references);
    }
    write_uniforms(object, material.uniforms, references);
    Material defaults;
    write_fields(object, material_table(), &material, &defaults);
    return object;
}

Json write_passes(const std::vector<EffectPass>& passes, References& references) {
    Json list = Json::array();
    for (const EffectPass& pass : passes) {
        core::at(list.size(), [&] {
            draw::validate(pass);
            Json object = {{"shader", write_shader(pass.shader, references)}};
            write_uniforms(object, pass.uniforms, references);
            if (!pass.enabled) {
                object["enabled"] = false;
            }
            list.push_back(object.size() == 1 ? object["shader"] : object);
        });
    }
    return list;
}

Json write_effect(const Effect& effect, References& references) {
    draw::validate(effect);
    Json object = Json::object();
    object["passes"] = core::at("passes", [&] { return write_passes(effect.passes, references); });
    write_uniforms(object, effect.uniforms, references);
    Effect defaults;
    write_fields(object, effect_table(), &effect, &defaults);
    return object;
}

} // namespace diorama::internal::io

#include "io/scene_file/document.hpp"

#include "core/place.hpp"
#include "core/text.hpp"
#include "image/size_limit.hpp"
#include "io/scene_file/fields.hpp"
#include "io/scene_file/shading.hpp"
#include "io/scene_file/source.hpp"
#include "scene/nearest.hpp"
#include "scene/tables.hpp"

#include <diorama/core/limits.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/draw/viewport.hpp>
#include <diorama/io/scene_file.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace diorama::internal::io {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

/// Each level of entities is an object in a list, and the deepest may have `data` nested to the limit.
constexpr int entity_levels = 2 * limits::nesting + 1;

/// Keeps a place hundreds of levels deep, or a huge key, from burying the rest of a message.
std::string without_middle(const std::string& text) {
    constexpr std::size_t kept = 300; // Bytes at each end.
    if (text.size() <= 3 * kept) {
        return text;
    }
    const auto whole = [&](std::size_t from) {
        return std::find_if_not(text.begin() + static_cast<std::ptrdiff_t>(from), text.end(),
                                core::continues_character);
    };
    return std::string(text.begin(), whole(kept)) + " ... " +
           std::string(whole(text.size() - kept), text.end());
}

[[noreturn]] void refuse_new_layer(std::string_view name, const Layers& layers) {
    std::vector<std::string> known(layers.names().size());
    std::ranges::transform(layers.names(), known.begin(), &Layers::Name::name);
    throw Error(scene::unknown("layer", name, known) + ", and a new one needs an index");
}

/// `defined` holds the names that the file has given an index so far.
std::int32_t read_layer(const Json& entry, Layers& layers, std::map<std::string, std::int32_t>& defined) {
    constexpr std::array keys{"name"sv, "index"sv, "effect"sv};
    check_keys(entry, &layer_table(), keys);
    std::optional<std::int32_t> index;
    if_member(entry, "index", [&](const Json& json) { index = read_integer(json); });
    if_member(entry, "name", [&](const Json& json) {
        if (index) {
            const auto& [name, first] = *defined.emplace(read_text(json), *index).first;
            if (first != *index) {
                throw Error(
                    fmt::format("the layer \"{}\" is given both the index {} and {}", name, first, *index));
            }
            layers.define(name, *index);
        } else if (index = layers.find(read_text(json)); !index) {
            refuse_new_layer(read_text(json), layers);
        }
    });
    if (!index) {
        throw Error("a layer needs a name, an index or both");
    }
    read_fields(entry, layer_table(), &layers[*index], keys);
    return *index;
}

Size read_camera_size(const Json& entry) {
    const Json* size = member(entry, "size");
    if (size == nullptr) {
        throw Error("a camera's texture needs a \"size\"");
    }
    return core::at("size", [&] {
        const Field field{.type = FieldType::size, .range = {1, std::numeric_limits<int>::max()}};
        const FieldValue value = read_plain(field, *size);
        field.check(value);
        const Size result = detail::FieldTraits<Size>::unwrap(value);
        image::check_size(result);
        return result;
    });
}

/// A few bytes ask for each, so all are counted before any is made. The first is bounded as any image is.
void check_camera_sizes(const Json& textures) {
    std::optional<std::int64_t> bytes;
    for_each_member(textures, [&](const std::string& /*key*/, const Json& entry) {
        if (!entry.contains("camera")) {
            return;
        }
        try {
            const std::int64_t own = 4 * read_camera_size(entry).area();
            bytes = bytes ? *bytes + own : 0;
        } catch (const Error&) {
            return; // It is reported when the texture is read.
        }
        if (bytes > limits::file_bytes) {
            throw Error(
                fmt::format("the cameras' textures are past the limit of {} MiB", limits::file_bytes >> 20));
        }
    });
}

/// A clear texture, for a camera to draw into.
TextureId read_camera_texture(const Json& entry, Resources& resources) {
    if (entry.contains("file")) {
        throw Error(R"(a texture has a "file" or a "camera", not both)");
    }
    Sampler sampler;
    read_fields(entry, sampler_table(), &sampler, std::array{"camera"sv, "size"sv});
    return resources.add_texture(Image(read_camera_size(entry)), sampler);
}

TextureId read_texture(const Json& entry, const fs::path& folder, Assets& assets) {
    const auto path_of = [&](const Json& file) {
        return AssetCache::of(assets).find(folder, read_text(file));
    };
    if (entry.is_string()) {
        return assets.texture(path_of(entry));
    }
    Sampler sampler;
    read_fields(entry, sampler_table(), &sampler, std::array{"file"sv, "normal"sv, "emission"sv});
    const Json* file = member(entry, "file");
    if (file == nullptr) {
        throw Error("a texture needs a \"file\"");
    }
    TextureMaps maps;
    if_member(entry, "normal", [&](const Json& map) { maps.normal = assets.texture(path_of(map)); });
    if_member(entry, "emission", [&](const Json& map) { maps.emission = assets.texture(path_of(map)); });
    return core::at("file", [&] { return assets.texture(path_of(*file), sampler, maps); });
}

void add_texture(const std::string& key, const Json& entry, SceneDocument& document, Assets& assets,
                 SceneSource* owner) {
    if (!entry.is_object() || !entry.contains("camera")) {
        document.settings.set_texture(key, read_texture(entry, document.folder, assets));
        return;
    }
    std::string camera;
    if_member(entry, "camera", [&](const Json& name) { camera = read_text(name); });
    document.settings.set_texture(key, read_camera_texture(entry, assets.resources()));
    document.filmed.push_back({key, std::move(camera)});
    if (owner != nullptr) {
        owner->camera_textures.push_back(document.settings.texture(key));
    }
}

/// Reads a part of the settings, which a tolerant document can do without.
void read_part(SceneDocument& document, const std::string& key, const std::function<void()>& read) {
    try {
        read();
    } catch (const Error& error) {
        if (!document.tolerant) {
            throw;
        }
        document.faults.emplace(key, error.what());
    }
}

/// Opens a file and all that it includes, each once.
class Opener {
public:
    Opener(Assets& assets, const ComponentTypes& types, SceneSource* owner)
        : assets_(assets), cache_(AssetCache::of(assets)), types_(types), owner_(owner) {}

    /// `depth` is that of the entity that the file's own will be the children of.
    std::shared_ptr<SceneDocument> open(std::string_view text, const fs::path& path, int depth) {
        auto document = std::make_shared<SceneDocument>(
            SceneDocument{.path = path,
                          .folder = cache_.files->whole(path.empty() ? "scene" : path).parent_path(),
                          .json = std::make_shared<const Json>(parse_scene_json(text, path)),
                          .settings = Scene(assets_.resources(), types_),
                          .bytes = std::ssize(text)});
        chain_.push_back(identity(path));
        in_file(path, [&] {
            check_format(*document->json);
            read_settings(*document->json, *document, assets_, owner_);
            if_member(*document->json, "entities",
                      [&](const Json& list) { scan(list, *document, depth + 1); });
        });
        chain_.pop_back();
        return document;
    }

private:
    /// The same for every path to one file that gives its own paths the same meaning.
    [[nodiscard]] fs::path identity(const fs::path& path) const {
        return cache_.files->identity(cache_.files->whole(path).parent_path()) / path.filename();
    }

    void scan(const Json& list, SceneDocument& document, int depth) {
        if (depth > limits::nesting && !list.empty()) {
            throw Error(fmt::format("entities are nested past the limit of {} deep", limits::nesting));
        }
        for_each_item(list, [&](const Json& entity) {
            ++document.own_entities;
            if_member(entity, "prefab", [&](const Json& file) {
                const fs::path path = cache_.find(document.folder, read_text(file));
                count_copy(*(document.prefabs[&entity] = prefab(path, depth)), document);
            });
            if_member(entity, "children", [&](const Json& children) { scan(children, document, depth + 1); });
        });
    }

    std::shared_ptr<const SceneDocument> prefab(const fs::path& path, int depth) {
        const fs::path key = identity(path);
        if (const auto start = std::ranges::find(chain_, key); start != chain_.end()) {
            std::string circle;
            std::for_each(start, chain_.end(),
                          [&](const fs::path& file) { circle += file.filename().string() + " -> "; });
            throw Error(fmt::format("the prefab includes itself, in the circle {}{}", circle,
                                    key.filename().string()));
        }
        std::shared_ptr<const SceneDocument>& known = opened_[key];
        if (!known) {
            known = open(cache_.read(path), path, depth);
        }
        return known;
    }

    static void count_copy(const SceneDocument& prefab, SceneDocument& host) {
        host.copied_entities += prefab.own_entities + prefab.copied_entities;
        host.bytes += prefab.bytes;
        if (host.copied_entities > limits::prefab_entities) {
            throw Error(
                fmt::format("the prefabs multiply past the limit of {} entities", limits::prefab_entities));
        }
        if (host.bytes > limits::file_bytes) {
            throw Error(
                fmt::format("the prefabs multiply past the limit of {} MiB", limits::file_bytes >> 20));
        }
    }

    Assets& assets_;
    AssetCache& cache_;
    const ComponentTypes& types_;
    SceneSource* owner_;
    std::vector<fs::path> chain_; ///< The files being opened, outermost first.
    std::map<fs::path, std::shared_ptr<const SceneDocument>> opened_;
};

} // namespace

Json parse_scene_json(std::string_view text, const fs::path& path) {
    return parse_json(text, path.string(), entity_levels);
}

void check_format(const Json& root) {
    if (member(root, "diorama") == nullptr) {
        throw Error(
            fmt::format("not a scene: it needs \"diorama\": {}, the version of its format", scene_format));
    }
    if_member(root, "diorama", [](const Json& version) {
        if (version.is_number() && version.get<double>() > scene_format) {
            throw Error(fmt::format("the file is of format {}, and this program reads up to format {}",
                                    version.get<double>(), scene_format));
        }
        read_integer(version, 1, scene_format);
    });
    check_keys(root, nullptr,
               std::array{"$schema"sv, "diorama"sv, "view"sv, "layers"sv, "textures"sv, "materials"sv,
                          "ambient"sv, "post"sv, "entities"sv});
    if_member(root, "$schema", read_text);
}

void read_settings(const Json& root, SceneDocument& document, Assets& assets, SceneSource* owner) {
    Scene& settings = document.settings;
    const auto section = [&](const char* key, const std::function<void(const Json&)>& read) {
        read_part(document, key, [&] { if_member(root, key, read); });
    };
    section("view", [&](const Json& json) {
        View view;
        read_fields(json, view_table(), &view);
        static_cast<void>(Viewport({}, view));
        settings.view() = view;
    });
    section("ambient", [&](const Json& color) { settings.ambient() = read_color(color); });
    section("textures", [&](const Json& object) {
        check_camera_sizes(object);
        for_each_member(object, [&](const std::string& key, const Json& entry) {
            read_part(document, "textures." + key, [&] { add_texture(key, entry, document, assets, owner); });
        });
    });
    ShadingReader shading(settings, document.folder, assets);
    section("layers", [&](const Json& list) {
        std::map<std::string, std::int32_t> defined;
        std::size_t place = 0;
        for_each_item(list, [&](const Json& entry) {
            read_part(document, fmt::format("layers[{}]", place++), [&] {
                const std::int32_t index = read_layer(entry, settings.layers(), defined);
                if_member(entry, "effect", [&](const Json& effect) {
                    if (!effect.is_null()) {
                        settings.effects()[index] = shading.effect(effect);
                    }
                });
            });
        });
    });
    section("post", [&](const Json& list) { settings.post() = shading.passes(list); });
    section("materials", [&](const Json& object) {
        for_each_member(object, [&](const std::string& key, const Json& entry) {
            read_part(document, "materials." + key, [&] {
                settings.set_material(key, assets.resources().add_material(shading.material(entry)));
                if (owner != nullptr) {
                    owner->materials.push_back(settings.material(key));
                }
            });
        });
    });
}

void in_file(const fs::path& path, const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        throw Error(path.string(), without_middle(error.place()), without_middle(error.cause()));
    }
}

std::shared_ptr<SceneDocument> open_document(std::string_view text, const fs::path& path, Assets& assets,
                                             const ComponentTypes& types, SceneSource* owner) {
    return Opener(assets, types, owner).open(text, path, 0);
}

} // namespace diorama::internal::io

#include <diorama/io/scene_file.hpp>

#include "content/particles/swarm.hpp"
#include "core/place.hpp"
#include "io/scene_file/component_reader.hpp"
#include "io/scene_file/source.hpp"
#include "io/scene_file/values.hpp"
#include "scene/particles.hpp"
#include "scene/tables.hpp"
#include "scene/world.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace diorama {

using namespace internal;

namespace {

using namespace io;
namespace fs = std::filesystem;

/// Walks a document's entities and those of its prefabs twice: to make them, then to give them components.
class EntityMaker {
public:
    EntityMaker(Scene& scene, Assets& assets)
        : scene_(scene), components_(scene, assets),
          keys_(scene::entity_keys.begin(), scene::entity_keys.end()) {
        for (const auto& type : scene.types().all()) {
            keys_.emplace_back(type->name);
        }
    }

    /// As copies under `host`; with no host, the scene has taken over the document's settings.
    void make(const SceneDocument& document, Entity host) {
        walk_file(document, host);
        creating_ = false;
        walk_file(document, host);
    }

private:
    void walk_file(const SceneDocument& document, Entity host) {
        const Source source{document, host ? document.settings : scene_, host};
        in_file(document.path, [&] {
            if_member(*document.json, "entities", [&](const Json& list) { walk(list, host, source); });
            if (!creating_) {
                core::at("textures", [&] { components_.find_cameras(source); });
            }
        });
    }

    void walk(const Json& list, Entity parent, const Source& source) {
        for_each_item(list, [&](const Json& object) {
            const Entity entity =
                creating_ ? made_.emplace_back(create(object, parent, source)) : made_[next_++];
            if (!creating_) {
                components_.read(object, entity, source);
                if (const auto* particles = scene_.find<Particles>(entity)) {
                    scene::check_particle_total(particles_ += content::most_alive(*particles));
                }
            }
            if_member(object, "prefab", [&](const Json& /*file*/) {
                const SceneDocument& prefab = *source.document.prefabs.at(&object);
                scene_.add(entity, PrefabFile{prefab.folder / prefab.path.filename()});
                walk_file(prefab, entity);
            });
            if_member(object, "children", [&](const Json& children) { walk(children, entity, source); });
        });
    }

    Entity create(const Json& object, Entity parent, const Source& source) {
        check_keys(object, nullptr, keys_);
        const Entity entity = scene_.create({}, parent);
        if_member(object, "name", [&](const Json& name) { scene_.set_name(entity, read_text(name)); });
        if_member(object, "enabled", [&](const Json& on) { scene_.set_enabled(entity, read_boolean(on)); });
        if_member(object, "data", [&](const Json& data) {
            scene_.set_data(entity, data.dump());
            // The file as a whole may nest deeper than one value may.
            parse_json(scene_.data(entity), {});
        });
        if (source.host) {
            scene_.add(entity, PrefabCopy{source.host});
        }
        return entity;
    }

    Scene& scene_;
    ComponentReader components_;
    std::vector<std::string_view> keys_;
    bool creating_ = true;
    std::vector<Entity> made_;
    std::size_t next_ = 0;
    double particles_ = 0; ///< The most that those read so far can have alive.
};

/// With no `text`, it is read from the file.
Scene make_scene(std::optional<std::string_view> text, const fs::path& path,
                 const std::shared_ptr<SceneSource>& source, const ComponentTypes& types) {
    Assets& assets = source->assets;
    AssetCache& cache = AssetCache::of(assets);
    std::optional<Scene> scene;
    cache.record(*source, [&] {
        const std::string read = text ? "" : cache.read(path);
        const std::shared_ptr<SceneDocument> document =
            open_document(text.value_or(read), path, assets, types, source.get());
        if_member(*document->json, "$schema", [&](const Json& json) { source->schema = read_text(json); });
        source->schema_folder = document->folder;
        scene = std::move(document->settings);
        EntityMaker(*scene, assets).make(*document, {});
    });
    source->file = text ? fs::path() : cache.files->whole(path);
    scene::World::of(*scene).source = source;
    return std::move(*scene);
}

} // namespace

Scene load_scene(const fs::path& path, Assets& assets, const ComponentTypes& types) {
    return make_scene({}, path, SceneSource::make(assets), types);
}

Scene parse_scene(std::string_view text, const fs::path& path, Assets& assets, const ComponentTypes& types) {
    return make_scene(text, path, SceneSource::make(assets), types);
}

Result<Scene> try_load_scene(const fs::path& path, Assets& assets, const ComponentTypes& types) {
    return attempt(path, [&] { return load_scene(path, assets, types); });
}

Result<Scene> try_parse_scene(std::string_view text, const fs::path& path, Assets& assets,
                              const ComponentTypes& types) {
    return attempt(path, [&] { return parse_scene(text, path, assets, types); });
}

bool reload_scene(Scene& scene) {
    const std::shared_ptr<SceneSource> old = SceneSource::of(scene);
    if (!old || !old->outdated || old->file.empty()) {
        return false;
    }
    scene::World& world = scene::World::of(scene);
    if (world.clock.stepping || world.queries != 0) {
        throw Error("a scene cannot be reloaded from inside one of its own systems or queries");
    }
    old->outdated = false;
    const std::shared_ptr<SceneSource> source = SceneSource::make(old->assets);
    Result<Scene> fresh =
        attempt(old->file, [&] { return make_scene({}, old->file, source, scene.types()); });
    if (!fresh) {
        source->files.merge(old->files);
        old->files = std::move(source->files);
        AssetCache::of(old->assets).report(old, &Asset::error, *fresh.error());
        return false;
    }
    scene::World::of(*fresh).systems = std::move(world.systems);
    scene = std::move(*fresh);
    return true;
}

Prefab::Prefab(const fs::path& path, Assets& assets) : source_(std::make_shared<SceneSource>(assets)) {
    document_ = open_document(AssetCache::of(assets).read(path), path, source_->assets, {}, source_.get());
}

Result<Prefab> Prefab::try_load(const fs::path& path, Assets& assets) {
    return attempt(path, [&] { return Prefab(path, assets); });
}

Entity Prefab::instantiate(Scene& scene, std::string name, Entity parent) const {
    if (&scene.resources() != &source_->assets.resources()) {
        throw Error(document_->path.string(), {},
                    "the prefab was loaded into another Resources than the scene's");
    }
    const Entity host = scene.create(std::move(name), parent);
    try {
        scene.add(host, PrefabFile{document_->folder / document_->path.filename()});
        EntityMaker(scene, source_->assets).make(*document_, host);
    } catch (...) {
        scene.destroy(host);
        throw;
    }
    if (auto& kept = scene::World::of(scene).prefab_sources;
        std::count(kept.begin(), kept.end(), source_) == 0) {
        kept.push_back(source_);
    }
    return host;
}

} // namespace diorama

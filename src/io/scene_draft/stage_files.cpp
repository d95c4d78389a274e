#include "io/scene_draft/stage.hpp"

#include "io/scene_file/references.hpp"
#include "io/scene_file/source.hpp"
#include "scene/world.hpp"

#include <diorama/draw/resources.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace diorama::internal::io {
namespace {

namespace fs = std::filesystem;

/// The same value for every file that is not there.
fs::file_time_type stamp(const fs::path& file) {
    std::error_code ignored;
    return fs::last_write_time(file, ignored);
}

/// A file's settings, with what destroys their materials and camera textures.
struct OwnedSettings {
    OwnedSettings(Assets& assets, SceneDocument read) : source(assets), document(std::move(read)) {}

    SceneSource source;
    SceneDocument document;
};

} // namespace

void Stage::watch(const fs::path& file) {
    if (!watched_.contains(file)) {
        watched_.emplace(file, stamp(file));
    }
}

/// The folder is watched too, since what is missing may be a file that this one names.
VisitMention Stage::watcher(const fs::path& folder) {
    return [this, folder](Mention kind, std::string text) {
        if (kind == Mention::file || kind == Mention::texture || kind == Mention::shader) {
            std::ranges::replace(text, '\\', '/');
            watch(folder / text);
            watch((folder / text).parent_path());
        }
    };
}

bool Stage::outdated() const {
    return std::ranges::any_of(watched_, [](const auto& pair) { return stamp(pair.first) != pair.second; });
}

std::shared_ptr<SceneDocument> Stage::read_file_settings(Json json, const fs::path& path) {
    const auto root = std::make_shared<Json>(std::move(json));
    const auto owned =
        std::make_shared<OwnedSettings>(assets_, SceneDocument{.path = path,
                                                               .folder = path.parent_path(),
                                                               .json = root,
                                                               .settings = Scene(assets_.resources()),
                                                               .tolerant = true});
    std::shared_ptr<SceneDocument> file(owned, &owned->document);
    read_settings(*root, *file, assets_, &owned->source);
    if (!file->faults.empty()) {
        visit_file(*root, scene_.types(), watcher(file->folder));
    }
    return file;
}

/// Gives the materials in use their new values, if that is all that entities need to hear of.
bool Stage::change_in_place(const SceneDocument& newer) const {
    const Scene& old = main_->settings;
    const Scene& now = newer.settings;
    const auto same_texture = [](const Named<TextureId>& a, const Named<TextureId>& b) {
        return a.name == b.name && a.id == b.id;
    };
    constexpr auto key = &Named<MaterialId>::name;
    // A sheet's pivots depend on which way is up.
    const bool same_way_up =
        old.view().y_up == now.view().y_up && (!now.view().y_up || old.layers() == now.layers());
    if (!same_way_up || newer.faults != main_->faults ||
        !std::ranges::equal(old.textures(), now.textures(), same_texture) ||
        !std::ranges::equal(old.materials(), now.materials(), {}, key, key) ||
        !std::ranges::equal(old.layers().names(), now.layers().names())) {
        return false;
    }
    Resources& resources = assets_.resources();
    for (const Named<MaterialId>& material : now.materials()) {
        resources.set_material(old.material(material.name), Material(resources.material(material.id)));
    }
    return true;
}

void Stage::show_settings() {
    const std::shared_ptr<SceneDocument> newer = read_file_settings(outline_.json(0), path_);
    const Scene& settings = newer->settings;
    scene_.view() = settings.view();
    scene_.layers() = settings.layers();
    scene_.ambient() = settings.ambient();
    scene_.effects() = settings.effects();
    scene_.post() = settings.post();
    setting_problems_.clear();
    for (const auto& [key, message] : newer->faults) {
        setting_problems_.push_back({{}, key, message});
    }
    if (main_ && change_in_place(*newer)) {
        return;
    }
    main_ = newer;
    scene::World& world = scene::World::of(scene_);
    world.textures = scene::World::of(settings).textures;
    world.materials = scene::World::of(settings).materials;
    reader_.emplace(scene_, assets_);
    defaults_.clear();
    touch_all();
}

Stage::File Stage::open_prefab(const std::string& reference, Entity host) {
    if (reference.empty()) {
        throw Error("it needs a file");
    }
    const fs::path folder = source_of(shown_[host.index]).document.folder;
    const fs::path found = AssetCache::of(assets_).find(folder, reference);
    const fs::path path = real_folder(found) / found.filename();
    for (Entity above = host;; above = shown_[above.index].host) {
        if (source_of(shown_[above.index]).document.path == path) {
            throw Error(path.string(), {}, "the prefab includes itself");
        }
        if (!shown_[above.index].host) {
            break;
        }
    }
    watch(path);
    File& file = prefabs_[path];
    if (!file) {
        file = read_file_settings(parse_outline(assets_.read(path), path), path);
    }
    return file;
}

} // namespace diorama::internal::io

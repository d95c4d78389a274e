#include "io/scene_draft/stage.hpp"

#include "core/place.hpp"
#include "io/scene_file/values.hpp"
#include "scene/playback.hpp"
#include "scene/world.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/io/scene_file.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace diorama::internal::io {
namespace {

TextureId add_marker(Resources& resources) {
    Image image({2, 2}, {255, 0, 255, 255});
    image.pixels()[1] = image.pixels()[2] = {48, 0, 48, 255};
    return resources.add_texture(image, Filter::nearest);
}

} // namespace

Stage::Stage(const Outline& outline, std::filesystem::path path, Assets& assets, const ComponentTypes& types)
    : outline_(outline), path_(std::move(path)), assets_(assets), marker_(add_marker(assets.resources())),
      scene_(assets.resources(), types) {}

Stage::~Stage() {
    if (assets_.resources().contains(marker_)) {
        assets_.resources().destroy(marker_);
    }
}

const Stage::Shown* Stage::find(Entity entity) const {
    const bool known = entity.index < shown_.size() && shown_[entity.index].entity == entity;
    return known && scene_.contains(entity) ? &shown_[entity.index] : nullptr;
}

Id Stage::id(Entity entity) const {
    const Shown* shown = find(entity);
    return shown != nullptr ? shown->id : 0;
}

Entity Stage::entity(Id id) const {
    return id < entities_.size() && scene_.contains(entities_[id]) ? entities_[id] : Entity();
}

const Json* Stage::json(Entity entity) const {
    const Shown* shown = find(entity);
    return shown == nullptr ? nullptr : shown->id != 0 ? &outline_.json(shown->id) : shown->copy;
}

Source Stage::source_of(const Shown& shown) const {
    const SceneDocument& file = shown.file ? *shown.file : *main_;
    return {file, file.settings, shown.host};
}

std::vector<Id> Stage::linked() const {
    std::vector<Id> ids;
    for (const std::uint32_t index : linked_) {
        if (const Id own = id(shown_[index].entity); own != 0) {
            ids.push_back(own);
        }
    }
    return ids;
}

std::span<const Stage::Problem> Stage::problems(Entity entity) const {
    if (!entity) {
        return setting_problems_;
    }
    const Shown* shown = find(entity);
    return shown != nullptr ? shown->problems : std::span<const Problem>();
}

std::vector<Stage::Problem> Stage::problems() const {
    std::vector<Problem> all = setting_problems_;
    for (const Shown& shown : shown_) {
        if (!shown.problems.empty() && scene_.contains(shown.entity)) {
            all.insert(all.end(), shown.problems.begin(), shown.problems.end());
        }
    }
    return all;
}

Entity Stage::make(Shown shown, Entity parent) {
    const Entity entity = shown.entity = scene_.create({}, parent);
    shown_.resize(std::max<std::size_t>(shown_.size(), entity.index + 1));
    shown_[entity.index] = std::move(shown);
    touch(entity);
    ++tree_revision_;
    return entity;
}

Entity Stage::make(Id id, Entity parent) {
    entities_.resize(outline_.size());
    const Entity entity = entities_[id] = make({.id = id}, parent);
    for (const Id child : outline_[id].children) {
        make(child, entity);
    }
    return entity;
}

void Stage::placed(Id id) {
    ++tree_revision_;
    const Position to = outline_.position(id);
    const Entity own = entity(id);
    if (!to.parent) {
        if (own) {
            scene_.destroy(own);
        }
        return;
    }
    const Entity parent = entity(*to.parent);
    const Entity before = entity(to.before);
    lost_ = lost_ || (*to.parent != 0 && !parent) || (to.before != 0 && !before);
    try {
        if (!lost_) {
            scene_.set_parent(own ? own : make(id, parent), parent, before);
        }
    } catch (const Error&) {
        lost_ = true;
    }
}

void Stage::touch(Entity entity) {
    if (find(entity) != nullptr && !std::exchange(shown_[entity.index].stale, true)) {
        stale_.push_back(entity);
    }
}

void Stage::touch_all() {
    for (const Shown& shown : shown_) {
        touch(shown.entity);
    }
}

void Stage::changed(Id id) {
    settings_stale_ = settings_stale_ || id == 0;
    touch(entity(id));
}

void Stage::changed(Id id, const ComponentType& table, const Field& field, const FieldValue& value) {
    if (!set_in_place(entity(id), table, field, value)) {
        changed(id);
    }
}

bool Stage::attempt(Entity entity, const std::string& key, const std::function<void()>& read) {
    try {
        read();
        return true;
    } catch (const Error& error) {
        (entity ? shown_[entity.index].problems : setting_problems_).push_back({entity, key, error.what()});
        return false;
    }
}

void Stage::show_name(Entity entity) {
    const Json& object = *json(entity);
    std::string name;
    bool enabled = true;
    attempt(entity, "name",
            [&] { if_member(object, "name", [&](const Json& text) { name = read_text(text); }); });
    attempt(entity, "enabled",
            [&] { if_member(object, "enabled", [&](const Json& on) { enabled = read_boolean(on); }); });
    if (name != scene_.name(entity) || enabled != scene_.enabled(entity)) {
        scene_.set_name(entity, std::move(name));
        scene_.set_enabled(entity, enabled);
        ++tree_revision_;
    }
    if (const Json* data = member(object, "data"); data != nullptr || !scene_.data(entity).empty()) {
        scene_.set_data(entity, data != nullptr ? data->dump() : "");
    }
}

void Stage::show_prefab(Entity entity) {
    Shown& shown = shown_[entity.index];
    const Json* reference = member(*json(entity), "prefab");
    if (reference == nullptr ? !shown.prefab
                             : reference->is_string() && shown.prefab == read_text(*reference)) {
        return;
    }
    const auto clear = [&] {
        Entity first;
        for (const Entity child : scene_.children(entity)) {
            if (const Shown* below = find(child); below != nullptr && below->host == entity) {
                scene_.destroy(child);
                ++tree_revision_;
            } else if (!first) {
                first = child;
            }
        }
        std::erase_if(filming_, [&](const auto& pair) { return pair.second == entity; });
        shown.prefab.reset();
        return first;
    };
    const Entity first_own = clear();
    const bool copied = attempt(entity, "prefab", [&] {
        if_member(*json(entity), "prefab", [&](const Json& text) {
            const File file = open_prefab(read_text(text), entity);
            if_member(*file->json, "entities",
                      [&](const Json& list) { copy_in(list, entity, first_own, file, entity); });
            if (!file->filmed.empty()) {
                filming_.emplace_back(file, entity);
            }
            shown.prefab = read_text(text);
        });
    });
    if (!copied) {
        clear();
    }
}

void Stage::copy_in(const Json& list, Entity parent, Entity before, const File& file, Entity host) {
    for (const Json& object : list) {
        if (scene_.size() >= outline_.size() + limits::prefab_entities) {
            throw Error(
                fmt::format("the prefabs multiply past the limit of {} entities", limits::prefab_entities));
        }
        const Entity entity = make({.file = file, .copy = &object, .host = host}, parent);
        scene_.set_parent(entity, parent, before);
        scene_.add(entity, PrefabCopy{host});
        if (const Json* children = member(object, "children")) {
            copy_in(*children, entity, {}, file, host);
        }
    }
}

void Stage::find_cameras() {
    scene_.camera_textures().clear();
    std::erase_if(setting_problems_, [](const Problem& problem) { return problem.key == "cameras"; });
    std::erase_if(filming_, [&](const auto& pair) { return !scene_.contains(pair.second); });
    const auto find_in = [&](const SceneDocument& file, Entity host) {
        attempt({}, "cameras",
                [&] { core::at("textures", [&] { reader_->find_cameras({file, file.settings, host}); }); });
    };
    find_in(*main_, {});
    for (const auto& [file, host] : filming_) {
        find_in(*file, host);
    }
}

/// Names and prefabs come first, so that any entity can be named by any other.
void Stage::show_stale() {
    std::size_t named = 0;
    const auto show_names = [&] {
        // The list grows as prefabs are copied in.
        for (; named < stale_.size(); ++named) {
            if (const Entity entity = stale_[named]; scene_.contains(entity)) {
                shown_[entity.index].problems.clear();
                show_name(entity);
                show_prefab(entity);
            }
        }
    };
    show_names();
    if (linked_revision_ != tree_revision_) {
        reader_->forget_names();
        for (const std::uint32_t index : std::exchange(linked_, {})) {
            touch(shown_[index].entity);
        }
        show_names();
        linked_revision_ = tree_revision_;
    }
    for (const Entity entity : std::exchange(stale_, {})) {
        if (scene_.contains(entity)) {
            show_components(entity);
            shown_[entity.index].stale = false;
        }
    }
}

void Stage::settle() {
    if (lost_) {
        reload();
        return;
    }
    if (!settings_stale_ && stale_.empty() && linked_revision_ == tree_revision_) {
        return;
    }
    if (std::exchange(settings_stale_, false)) {
        show_settings();
    }
    show_stale();
    find_cameras();
    if (scene::World& world = scene::World::of(scene_); world.new_tweens) {
        scene::play_tweens(world, 0);
    }
}

void Stage::rewind() {
    scene::World::of(scene_).clock = {};
    for (const Shown& shown : shown_) {
        if (shown.timed) {
            touch(shown.entity);
        }
    }
    settle();
}

void Stage::refresh() {
    for (Shown& shown : shown_) {
        if (shown.prefab) {
            shown.prefab = std::string(1, '\0'); // No file's name, so its copies are made again.
        }
    }
    prefabs_.clear();
    watched_.clear();
    main_.reset();
    settings_stale_ = true;
    settle();
}

void Stage::reload() {
    lost_ = false;
    scene_ = Scene(assets_.resources(), scene_.types());
    entities_.clear();
    shown_.clear();
    stale_.clear();
    linked_.clear();
    filming_.clear();
    ++tree_revision_;
    for (const Id id : outline_[0].children) {
        make(id, {});
    }
    refresh();
}

} // namespace diorama::internal::io

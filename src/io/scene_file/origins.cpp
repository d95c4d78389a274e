#include "io/scene_file/origins.hpp"

#include "scene/nearest.hpp"
#include "scene/world.hpp"

#include <fmt/core.h>

namespace diorama::internal::io {

EntityNames::EntityNames(const Scene& scene) : scene_(scene) {
    scene::Tree& tree = scene::World::of(scene).tree;
    for (scene::Index index = tree.after(0); index != 0; index = tree.after(index)) {
        const std::string& name = tree.name(index);
        if (name.empty()) {
            continue;
        }
        const Entity entity = tree.entity(index);
        for (Found* found : {&in_file_[{host_of(entity).index, name}], &anywhere_[name]}) {
            *found = {entity, found->count + 1};
        }
    }
}

Entity EntityNames::host_of(Entity entity) const {
    const auto* copy = scene_.find<PrefabCopy>(entity);
    const bool in_host = copy != nullptr && scene_.contains(copy->host) &&
                         scene::World::of(scene_).tree.within(entity.index, copy->host.index);
    return in_host ? copy->host : Entity{};
}

Entity EntityNames::find(const std::string& name, Entity host) const {
    const auto any = anywhere_.find(name);
    if (any == anywhere_.end()) {
        std::vector<std::string> known;
        known.reserve(anywhere_.size());
        for (const auto& pair : anywhere_) {
            known.push_back(pair.first);
        }
        throw Error(scene::unknown("entity", name, known));
    }
    auto near = in_file_.find({host.index, name});
    while (near == in_file_.end() && host) {
        host = host_of(host);
        near = in_file_.find({host.index, name});
    }
    const Found& found = near == in_file_.end() ? any->second : near->second;
    if (found.count > 1) {
        throw Error(fmt::format("the name \"{}\" is ambiguous: {} entities have it", name, found.count));
    }
    return found.entity;
}

std::shared_ptr<void> make_default(const ComponentType& table, const Layers& layers) {
    static const Layers standard;
    std::shared_ptr<void> component = table.make();
    for (const Field& field : table.fields) {
        if (field.type == FieldType::layer) {
            const auto index = static_cast<std::int32_t>(std::get<double>(field.get(component.get())));
            field.set(component.get(),
                      static_cast<double>(layers.find(standard.name(index)).value_or(index)));
        }
    }
    return component;
}

void check_driven(const Scene& scene, Entity entity) {
    const auto* sprite = scene.find<Sprite>(entity);
    if (scene.find<Animation>(entity) != nullptr && (sprite == nullptr || !sprite->texture)) {
        throw Error({}, "animation", "the entity has no sprite with a texture to animate");
    }
    const auto* tweens = scene.find<Tweens>(entity);
    for (std::size_t i = 0; tweens != nullptr && i < tweens->list.size(); ++i) {
        const ComponentType& type = *scene::find_property(scene.types(), tweens->list[i].property).type;
        if (scene::World::of(scene).pool(*type.kind).find(entity.index) == nullptr) {
            throw Error(
                {}, fmt::format("tweens[{}].property", i),
                fmt::format("the entity has no {} for \"{}\" to drive", type.name, tweens->list[i].property));
        }
    }
}

} // namespace diorama::internal::io

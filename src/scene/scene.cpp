#include <diorama/scene/scene.hpp>

#include "scene/cameras.hpp"
#include "scene/nearest.hpp"
#include "scene/particles.hpp"
#include "scene/shapes.hpp"
#include "scene/tables.hpp"
#include "scene/world.hpp"

#include <diorama/draw/resources.hpp>

#include <algorithm>

namespace diorama {

using namespace internal;

using scene::Index;

namespace {

/// An entity's `data`, which few have, kept as a component.
struct Data {
    std::string json;
};

/// `known` are the names besides the list's that an error may suggest.
template <class Id>
Id get_named(const scene::Keyed<Id>& list, std::string_view name, std::string_view what,
             std::vector<std::string> known = {}) {
    if (const Id* id = list.find(name)) {
        return *id;
    }
    std::ranges::transform(list.all(), std::back_inserter(known), &Named<Id>::name);
    throw Error(scene::unknown(what, name, known));
}

} // namespace

Scene::Scene(const Resources& resources, ComponentTypes types)
    : world_(std::make_unique<scene::World>(resources, std::move(types))) {}

Scene::~Scene() = default;
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;

Entity Scene::create(std::string name, Entity parent) {
    scene::World& world = *world_;
    const Index index = world.tree.create(std::move(name), world.tree.index_or_top(parent));
    Transform origin;
    world.transforms.add(index, &origin, world.queries != 0);
    world.motion.jump(index);
    world.rearrange(parent.index);
    return world.tree.entity(index);
}

void Scene::destroy(Entity entity) {
    scene::World& world = *world_;
    const Index root = world.tree.index(entity);
    for (Index index = root; index != 0; index = world.tree.after(index, root)) {
        world.stills.forget(index);
        for (const auto& pool : world.pools) {
            pool->remove(index, world.queries != 0);
        }
    }
    world.tree.destroy(root);
    world.draw_list.changed();
}

bool Scene::contains(Entity entity) const {
    return world_->tree.contains(entity);
}

std::size_t Scene::size() const {
    return world_->tree.size();
}

Entity Scene::find(std::string_view name) const {
    scene::Tree& tree = world_->tree;
    Index index = name.empty() ? 0 : tree.after(0);
    while (index != 0 && tree.name(index) != name) {
        index = tree.after(index);
    }
    return tree.entity(index);
}

const std::string& Scene::name(Entity entity) const {
    return world_->tree.name(world_->tree.index(entity));
}

void Scene::set_name(Entity entity, std::string name) {
    world_->tree.name(world_->tree.index(entity)) = std::move(name);
}

bool Scene::enabled(Entity entity) const {
    return world_->tree[world_->tree.index(entity)].enabled;
}

void Scene::set_enabled(Entity entity, bool enabled) {
    if (enabled != this->enabled(entity)) {
        world_->tree.set_enabled(entity.index, enabled);
        world_->new_tweens = world_->new_tweens || enabled;
        world_->rearrange(entity.index);
    }
}

std::string_view Scene::data(Entity entity) const {
    const auto* found = find<Data>(entity);
    return found == nullptr ? std::string_view() : found->json;
}

void Scene::set_data(Entity entity, std::string json) {
    add(entity, Data{std::move(json)});
}

Entity Scene::parent(Entity entity) const {
    const scene::Tree& tree = world_->tree;
    return tree.entity(tree[tree.index(entity)].parent);
}

std::vector<Entity> Scene::children(Entity parent) const {
    const scene::Tree& tree = world_->tree;
    std::vector<Entity> result;
    for (Index child = tree[tree.index_or_top(parent)].first_child; child != 0; child = tree[child].next) {
        result.push_back(tree.entity(child));
    }
    return result;
}

void Scene::set_parent(Entity entity, Entity parent, Entity before) {
    scene::Tree& tree = world_->tree;
    const bool adopted = parent != this->parent(entity);
    tree.move(entity.index, tree.index_or_top(parent), tree.index_or_top(before));
    if (adopted) {
        world_->motion.jump(entity.index);
    }
    world_->rearrange(entity.index);
    world_->rearrange(parent.index);
}

void Scene::bring_to_front(Entity entity) {
    set_parent(entity, parent(entity));
}

void Scene::send_to_back(Entity entity) {
    const Entity above = parent(entity);
    set_parent(entity, above, world_->tree.entity(world_->tree[above.index].first_child));
}

void Scene::reorder(std::span<const Entity> entities) {
    world_->tree.reorder(entities);
    for (const Entity entity : entities) {
        world_->rearrange(entity.index);
    }
}

Transform& Scene::transform(Entity entity) {
    const Index index = world_->tree.index(entity);
    world_->stills.lend(world_->transforms, index);
    return *static_cast<Transform*>(world_->transforms.find(index));
}

const Transform& Scene::transform(Entity entity) const {
    return *static_cast<const Transform*>(world_->transforms.find(world_->tree.index(entity)));
}

Affine Scene::world(Entity entity) const {
    return world_->place(world_->tree.index(entity));
}

void Scene::teleport(Entity entity) {
    world_->motion.jump(world_->tree.index(entity));
    scene::restart_cameras_on(*world_, entity.index);
    scene::clear_trails_under(*world_, entity.index);
    scene::teleport_particles(*world_, entity.index);
}

View& Scene::view() {
    return world_->view;
}

const View& Scene::view() const {
    return world_->view;
}

Color& Scene::ambient() {
    return world_->ambient;
}

Color Scene::ambient() const {
    return world_->ambient;
}

std::map<std::int32_t, Effect>& Scene::effects() {
    return world_->effects;
}

const std::map<std::int32_t, Effect>& Scene::effects() const {
    return world_->effects;
}

std::vector<EffectPass>& Scene::post() {
    return world_->post;
}

const std::vector<EffectPass>& Scene::post() const {
    return world_->post;
}

std::vector<CameraTexture>& Scene::camera_textures() {
    return world_->camera_textures;
}

const std::vector<CameraTexture>& Scene::camera_textures() const {
    return world_->camera_textures;
}

Layers& Scene::layers() {
    return world_->layers;
}

const Layers& Scene::layers() const {
    return world_->layers;
}

TextureId Scene::texture(std::string_view name) const {
    return get_named(world_->textures, name, "texture");
}

MaterialId Scene::material(std::string_view name) const {
    const std::optional<MaterialId> built_in = scene::built_in_material(name);
    const bool replaced = world_->materials.find(name) != nullptr;
    return built_in && !replaced
               ? *built_in
               : get_named(world_->materials, name, "material", material_table().find("blend")->choices);
}

void Scene::set_texture(std::string_view name, TextureId texture) {
    static_cast<void>(resources().size(texture));
    world_->textures.set(name, texture);
}

void Scene::set_material(std::string_view name, MaterialId material) {
    static_cast<void>(resources().material(material));
    world_->materials.set(name, material);
}

std::span<const Named<TextureId>> Scene::textures() const {
    return world_->textures.all();
}

std::span<const Named<MaterialId>> Scene::materials() const {
    return world_->materials.all();
}

const Resources& Scene::resources() const {
    return world_->resources;
}

const ComponentTypes& Scene::types() const {
    return world_->types;
}

} // namespace diorama

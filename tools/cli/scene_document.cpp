#include "scene_document.hpp"

#include <diorama/content/particles.hpp>
#include <diorama/draw/mask.hpp>
#include <diorama/draw/sprite.hpp>
#include <diorama/io/scene_file.hpp>
#include <diorama/scene/any_component.hpp>
#include <diorama/scene/scene_tile_map.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <ranges>
#include <set>

namespace diorama::cli {
namespace {

/// A kind of component that is drawn on one layer: any with a `layer` field, but for a group and a map.
struct Layered {
    const ComponentType* type;
    const Field* field;

    [[nodiscard]] std::int32_t layer(const void* component) const {
        return static_cast<std::int32_t>(std::get<double>(field->get(component)));
    }
};

std::vector<Layered> layered_kinds(const ComponentTypes& types) {
    std::vector<Layered> kinds;
    for (const auto& type : types.all()) {
        const Field* field = type->find("layer");
        if (field != nullptr && field->type == FieldType::layer && type->name != "group" &&
            type->name != "tilemap") {
            kinds.push_back({type.get(), field});
        }
    }
    return kinds;
}

class SceneDocument final : public Document {
public:
    SceneDocument(const std::filesystem::path& path, Assets& assets)
        : assets_(assets), scene_(load_scene(path, assets)) {
        prepare();
    }

    bool refresh() override {
        if (reload_scene(scene_)) {
            prepare();
        }
        refresh_assets(scene_, assets_);
        return true;
    }

    [[nodiscard]] std::string_view kind() const override { return "scene"; }

    [[nodiscard]] Size size() const override {
        return scene_.view().size == Vec2() ? Output().size : natural_size(scene_.view().size);
    }

    void step(double seconds) override { scene_.step(seconds); }
    void advance_to(double seconds, const Output& output) override { scene_.advance_to(seconds, output); }
    void draw(Frame& frame) override { scene_.draw(frame); }

    [[nodiscard]] std::vector<DocumentLayer> layers() const override {
        std::vector<DocumentLayer> list;
        for (const auto& [index, settings] : scene_.layers().entries()) {
            const std::string_view name = scene_.layers().name(index);
            list.push_back({name.empty() ? std::to_string(index) : std::string(name), settings.visible});
        }
        for (const Entity entity : maps_) {
            for (const MapLayer& layer : scene_.get<SceneTileMap>(entity).map.layers()) {
                list.push_back({layer.name, layer.visible});
            }
        }
        return list;
    }

    void mention_layers(Layers& layers) override {
        for (const Layered& kind : layered_) {
            each_component(scene_, *kind.type, [&](Entity, const void* drawn) { layers[kind.layer(drawn)]; });
        }
        scene_.each<Group>([&](Entity, const Group& group) { layers[group.layer]; });
        scene_.each<SceneTileMap>([&](Entity, const SceneTileMap& tiles) {
            for (std::size_t i = 0; i < tiles.map.layers().size(); ++i) {
                if (tiles.map.layers()[i].kind != MapLayerKind::group) {
                    layers[tiles.map.frame_layer(i, tiles.style.layer, tiles.layers)];
                }
            }
        });
    }

    void set_visible(std::string_view layer, bool visible) override {
        check_known(layer);
        if (const std::optional<std::int32_t> index = scene_layer(layer)) {
            scene_.layers()[*index].visible = visible;
        }
        for (const Entity entity : maps_) {
            if (TileMap& map = scene_.get<SceneTileMap>(entity).map; map.has_layer(layer)) {
                map.set_visible(layer, visible);
            }
        }
    }

    /// Hides draws rather than layers, since a map's layer can share the scene's with sprites.
    void show_only(std::span<const std::string> layers) override {
        std::set<std::int32_t> shown;
        for (const std::string& layer : layers) {
            check_known(layer);
            if (const std::optional<std::int32_t> index = scene_layer(layer)) {
                shown.insert(*index);
                scene_.layers()[*index].visible = true;
            }
        }
        // First: a hit area whose drawable is disabled stands alone, on another layer.
        scene_.each<HitArea>([&](Entity entity, const HitArea&) {
            if (!shown.contains(drawn_on(entity, layer_of_hit_area(entity)))) {
                scene_.set_enabled<HitArea>(entity, false);
            }
        });
        for (const Layered& kind : layered_) {
            each_component(scene_, *kind.type, [&](Entity entity, const void* drawn) {
                const bool mask = kind.type->name == "sprite" && has_enabled<Mask>(entity);
                if (!mask && !shown.contains(drawn_on(entity, kind.layer(drawn)))) {
                    set_component_enabled(scene_, entity, *kind.type, false);
                }
            });
        }
        for (const Entity entity : maps_) {
            show_only_in_map(entity, layers, shown);
        }
    }

    [[nodiscard]] std::vector<std::string> names(std::span<const std::uint64_t> tags) const override {
        std::vector<std::string> list;
        for (const Entity entity : scene_.entities(tags)) {
            if (!scene_.name(entity).empty()) {
                list.push_back(scene_.name(entity));
            }
        }
        return list;
    }

private:
    void prepare() {
        layered_ = layered_kinds(scene_.types());
        maps_.clear();
        scene_.each<SceneTileMap>([&](Entity entity, SceneTileMap&) { maps_.push_back(entity); });
        // The viewer moves the cameras after the scene has drawn.
        scene_.each<Particles>([](Entity, Particles& particles) { particles.cull = false; });
    }

    [[nodiscard]] std::optional<std::int32_t> scene_layer(std::string_view name) const {
        if (const std::optional<std::int32_t> index = scene_.layers().find(name)) {
            return index;
        }
        std::int32_t number = 0;
        const char* const end = std::to_address(name.end());
        const auto [stop, error] = std::from_chars(std::to_address(name.begin()), end, number);
        return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
    }

    void check_known(std::string_view name) const {
        const auto has_it = [&](Entity entity) {
            return scene_.get<SceneTileMap>(entity).map.has_layer(name);
        };
        if (scene_layer(name) || std::ranges::any_of(maps_, has_it)) {
            return;
        }
        std::string list;
        for (const DocumentLayer& layer : layers()) {
            list += fmt::format("{}\"{}\"", list.empty() ? "" : ", ", layer.name);
        }
        throw Error(fmt::format("the scene has no layer \"{}\"; it has {}", name, list));
    }

    template <class Component>
    [[nodiscard]] bool has_enabled(Entity entity) const {
        return scene_.find<Component>(entity) != nullptr && scene_.enabled<Component>(entity);
    }

    /// That of the last thing that the entity draws.
    [[nodiscard]] std::int32_t layer_of_hit_area(Entity entity) const {
        for (const Layered& kind : layered_ | std::views::reverse) {
            const void* drawn = find_component(scene_, entity, *kind.type);
            if (drawn != nullptr && component_enabled(scene_, entity, *kind.type)) {
                return kind.layer(drawn);
            }
        }
        return has_enabled<SceneTileMap>(entity) ? scene_.get<SceneTileMap>(entity).style.layer
                                                 : layer::entities;
    }

    /// The outermost group around a draw decides its layer.
    [[nodiscard]] std::int32_t drawn_on(Entity entity, std::int32_t layer) const {
        for (; entity; entity = scene_.parent(entity)) {
            layer = has_enabled<Group>(entity) ? scene_.get<Group>(entity).layer : layer;
        }
        return layer;
    }

    void show_only_in_map(Entity entity, std::span<const std::string> names,
                          const std::set<std::int32_t>& shown) {
        SceneTileMap& tiles = scene_.get<SceneTileMap>(entity);
        std::vector<std::string> own(names.begin(), names.end());
        std::erase_if(own, [&](const std::string& name) { return !tiles.map.has_layer(name); });
        const TileMap before = tiles.map;
        tiles.map.show_only(own);
        for (std::size_t i = 0; i < before.layers().size(); ++i) {
            MapLayer& layer = tiles.map.layers()[i];
            if (layer.kind == MapLayerKind::group ||
                shown.contains(drawn_on(entity, before.frame_layer(i, tiles.style.layer, tiles.layers)))) {
                layer.visible = layer.visible || before.layers()[i].visible;
            }
        }
    }

    Assets& assets_;
    Scene scene_;
    std::vector<Layered> layered_;
    std::vector<Entity> maps_;
};

} // namespace

std::unique_ptr<Document> open_scene(const std::filesystem::path& path, Assets& assets) {
    return std::make_unique<SceneDocument>(path, assets);
}

} // namespace diorama::cli

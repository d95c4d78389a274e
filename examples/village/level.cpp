#include "level.hpp"

#include <diorama/content/text.hpp>
#include <diorama/draw/caster.hpp>
#include <diorama/io/scene_file.hpp>
#include <diorama/scene/scene_tile_map.hpp>
#include <diorama/scene/tween.hpp>

#include <map>

namespace village {
namespace {

/// Turns the map's objects into entities.
class Builder {
public:
    Builder(Level& level, Assets& assets) : level_(level), scene_(level.scene), assets_(assets) {}

    /// A point that a tile has in Tiled's collision editor is a prefab; any other shape is its footprint.
    void add_tile_shape(const MapObject& shape) {
        if (shape.shape == ObjectShape::point) {
            add_thing(shape);
            return;
        }
        const Rect footprint = shape.bounds();
        level_.obstacles.push_back(footprint);
        const Entity caster = scene_.create();
        scene_.transform(caster).position = footprint.center();
        scene_.add(caster,
                   Caster{.type = shape.shape == ObjectShape::ellipse ? CasterType::circle : CasterType::box,
                          .size = footprint.size(),
                          .height = shape.properties.get<double>("height")});
    }

    void add_thing(const MapObject& object) {
        if (object.type == "player") {
            level_.player = spawn("walker", object);
            prefab("lantern").instantiate(scene_, {}, scene_.get<Walker>(level_.player).figure);
            return;
        }
        const Entity thing = things_[object.id] = spawn(object.type, object);
        if (const auto* solid = scene_.find<Solid>(thing)) {
            level_.obstacles.emplace_back(object.position - solid->size / 2, solid->size);
        }
    }

    void add_villager(const MapObject& object) {
        const MapProperties& says = object.properties;
        const Entity villager = level_.villagers.emplace_back(spawn("walker", object));
        scene_.add(villager, Villager{.lamp = things_[says.get<ObjectRef>("lamp").id],
                                      .worried = says.get<std::string>("worried"),
                                      .glad = says.get<std::string>("glad"),
                                      .route = object.outline()});
        const Walker& walker = scene_.get<Walker>(villager);
        scene_.get<Text>(walker.tag).text = object.name;
        for (const Entity part : scene_.children(walker.figure)) {
            scene_.get<Sprite>(part).texture = assets_.texture(says.get<std::filesystem::path>("look"));
        }
        // So that they do not all blink together.
        scene_.get<Tweens>(walker.head).list[0].time = 0.45 * static_cast<double>(level_.villagers.size());
    }

private:
    const Prefab& prefab(const std::string& kind) {
        return prefabs_.try_emplace(kind, game_file("prefabs/" + kind + ".json"), assets_).first->second;
    }

    /// Each prefab has one entity at its top, which this returns.
    Entity spawn(const std::string& kind, const MapObject& object) {
        const Entity entity = scene_.children(prefab(kind).instantiate(scene_)).front();
        scene_.set_name(entity, object.name);
        scene_.transform(entity).position = object.position;
        return entity;
    }

    Level& level_;
    Scene& scene_;
    Assets& assets_;
    std::map<std::string, Prefab> prefabs_;
    std::map<std::string, Entity> things_; ///< By their objects' ids.
};

} // namespace

std::filesystem::path game_file(const std::string& name) {
    return std::filesystem::path(GAME_FOLDER) / name;
}

Level::Level(Assets& assets) : scene(load_scene(game_file("village.json"), assets, component_types())) {
    const TileMap& map = scene.get<SceneTileMap>(scene.find("map")).map;
    Builder builder(*this, assets);
    for (const MapObject& shape : map.tile_shapes("Props")) {
        builder.add_tile_shape(shape);
    }
    for (const MapObject& wall : map.layer("Walls").objects) {
        obstacles.push_back(wall.bounds());
    }
    for (const MapObject& thing : map.layer("Things").objects) {
        builder.add_thing(thing);
    }
    for (const MapObject& villager : map.layer("Villagers").objects) {
        builder.add_villager(villager);
    }

    // The camera looks a little above the player's feet, where the houses are.
    const Entity focus = scene.create("focus", player);
    scene.transform(focus).position = {0, -36};
    scene.get<SceneCamera>(scene.find("camera")).target = focus;
}

} // namespace village

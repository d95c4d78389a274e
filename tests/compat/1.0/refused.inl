// The compiler must complain of each line that is marked, and of no other. Where there are words after the
// mark, it must say them.

#include <diorama/diorama.hpp>

using namespace diorama;

struct Bag {
    std::vector<Entity> items;
};

void misuse(Scene& scene, Entity entity, Assets& assets, ComponentTypes& types, Vec2 way) {
    scene.add(entity, SceneCamera{});
    scene.add(entity, Camera{});                             // refused: SceneCamera
    scene.add(entity, Mesh({}));                             // refused: SceneMesh
    scene.add(entity, assets.tile_map("a.tmx"));             // refused: SceneTileMap
    scene.add(entity, Tween{});                              // refused: Tweens
    types.add<Light>("a", "", {{"type", &Light::type, ""}}); // refused: give the enum's words
    types.add<Bag>("b", "", {{"items", &Bag::items, ""}});   // refused: a field cannot have this type

    assets.texture("preloaded.png");
    assets.try_texture("a.png"); // refused:
    normalized(way);             // refused:
    rotated(way, degrees(90));   // refused:
    colors::white.with_alpha(0); // refused:
}

// draw_map MAP OUT.png draws a tile map at its own size. First it checks what might not cross the edge of a
// shared library: exceptions and the identity of component types.

#include <diorama/diorama.hpp>

#include <cstdio>

namespace {

void require(bool holds, const char* what) {
    if (!holds) {
        throw std::logic_error(std::string("expected that ") + what);
    }
}

void check_errors(diorama::Assets& assets) {
    std::string file;
    try {
        assets.texture("absent.png");
    } catch (const diorama::Error& error) {
        file = error.file();
    }
    require(file.ends_with("absent.png"), "the library's Error is caught as one");
}

void check_components(diorama::Assets& assets) {
    diorama::Scene scene = diorama::parse_scene(
        R"({"diorama": 1, "entities": [{"name": "lamp", "sprite": {}}]})", "lamp.json", assets);
    const diorama::Entity lamp = scene.find("lamp");
    require(scene.find<diorama::Sprite>(lamp) != nullptr, "the game finds a component that a file gave");
    scene.add(lamp, diorama::Light{});
    require(diorama::scene_text(scene, "lamp.json", assets).find("\"light\"") != std::string::npos,
            "the library saves a component that the game gave");
}

diorama::Image draw_map(const char* file, diorama::Resources& resources, diorama::Assets& assets) {
    const diorama::TileMap map = assets.tile_map(file, {.filter = diorama::Filter::nearest});
    const diorama::Rect canvas = map.canvas();
    diorama::Frame frame(resources,
                         {.size = {static_cast<int>(canvas.size().x), static_cast<int>(canvas.size().y)}});
    map.draw(frame, diorama::Transform{.position = -canvas.min()});
    return diorama::Renderer({.backend = diorama::Backend::cpu}).render(frame);
}

} // namespace

int main(int argc, char** argv) try {
    require(argc == 3, "the arguments are a map and a picture to write");
    diorama::Resources resources;
    diorama::Assets assets(resources);
    check_errors(assets);
    check_components(assets);
    diorama::save_png(draw_map(argv[1], resources, assets), argv[2]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

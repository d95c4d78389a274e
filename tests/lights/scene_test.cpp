#include "lights/model.hpp"
#include "render/sketch.hpp"
#include "support/backends.hpp"
#include "support/errors.hpp"
#include "support/folder.hpp"

#include <diorama/io/scene_file.hpp>
#include <diorama/scene/scene_tile_map.hpp>

namespace diorama::test {
namespace {

/// A ring of walls round a room, in cells of 10, with a block that meets it only at a corner.
constexpr std::string_view room =
    R"(<map orientation="orthogonal" width="6" height="6" tilewidth="10" tileheight="10">
  <tileset firstgid="1" tilewidth="10" tileheight="10" tilecount="1" columns="1">
    <image source="wall.png" width="10" height="10"/></tileset>
  <layer name="Walls" width="6" height="6"><data encoding="csv">
    1,1,1,1,0,0, 1,0,0,0,1,0, 1,0,0,0,1,0, 1,0,0,0,1,0, 1,1,1,1,1,0, 0,0,0,0,0,0</data></layer></map>)";

class LitScenes : public PictureTest {
protected:
    LitScenes() {
        folder.write("wall.png", Image({10, 10}, red));
        folder.write("room.tmx", room);
    }

    /// White ground, with some more entities and other members of the file.
    Scene parse(const std::string& entities, const std::string& members = R"("ambient": "#000")") {
        return parse_scene(R"({"diorama": 1, )" + members +
                               R"(, "entities": [{"sprite": {"size": 1000, "layer": 0}}, )" + entities + "]}",
                           folder / "level.json", assets);
    }

    Image picture(Scene& scene) {
        frame.clear();
        scene.draw(frame);
        return render(frame);
    }

    Folder folder;
    Assets assets{resources};
    Frame frame{resources, {.size = {80, 70}}};
};
DIORAMA_ON_EVERY_BACKEND(LitScenes);

TEST_P(LitScenes, PlaceLightsAndCastersByTheirEntities) {
    Scene scene = parse(R"({"transform": {"position": [10, 20], "rotation": 30}, "children": [
            {"transform": {"position": [5, 0]}, "light": {"type": "spot", "radius": 90, "color": "#ff8000"}}]},
        {"light": {"enabled": false}},
        {"transform": {"position": [40, 35], "scale": 2}, "caster": {"size": [3, 4], "height": 20}})",
                        R"("ambient": "#333")");
    const Rig rig{.ambient = {0.2, 0.2, 0.2},
                  .lights = {{{.type = LightType::spot, .color = Color::rgb(0xff8000), .radius = 90},
                              {Vec2(10, 20) + degrees(30).direction() * 5, degrees(30)}}},
                  .casters = {{{.size = Vec2(6, 8), .height = 20}, Transform{{40, 35}}}}};
    const Image drawn = picture(scene);
    EXPECT_TRUE(same_picture(drawn, rig.picture(frame), {2, 0.0005}));
}

TEST_P(LitScenes, LightEveryKindOfDrawableAfterItsShader) {
    folder.write("turn.glsl",
                 "vec4 effect(vec4 c, Image t, vec2 uv, vec2 p) { return (Texel(t, uv) * c).brga; }");
    // The shader turns red to green, and the light leaves a fifth of that. The ground stays unlit and white.
    const std::string members =
        R"("ambient": "#000", "layers": [{"index": 0, "lit": false}], "materials": {"turn": {"shader": "turn.glsl"}})";
    for (const char* kind :
         {R"("tilemap": {"file": "room.tmx")", R"("text": {"text": "H", "scale": 3)",
          R"("shape": {"type": "circle", "size": 20)", R"("mesh": {"points": [[0, 0], [20, 0], [0, 20]])",
          R"("trail": {"time": 9, "end_width": 20, "end_color": "#fff")", R"("particles": {"speed": 0)"}) {
        Scene scene = parse(std::string(R"({"light": {"type": "directional", "color": "#f3f"}}, {)") + kind +
                                R"(, "color": "#f00", "material": "turn"}, "tweens": [
                {"property": "transform.position", "keys": [[0, [10, 20]], [0.5, [40, 20]]]}]})",
                            members);
        scene.advance_to(0.5);
        EXPECT_FALSE(extent_of(picture(scene), {0, 51, 0, 255}).empty()) << kind;
    }
}

TEST_P(LitScenes, GiveACasterTheShapeOfItsSpritesCurrentFrame) {
    folder.write("sheet.png", sketch({"r.", ".r"}));
    const std::string sun = R"({"light": {"type": "directional"}}, {"transform": {"position": [10, 20]},
        "sprite": {"texture": "sheet.png", "size": [10, 20], "pivot": 0},
        "animation": {"frame_size": [1, 2], "frames": 2, "duration": 2}, )";
    Scene traced = parse(sun + R"("caster": {"type": "sprite"}})");
    EXPECT_EQ(extent_of(picture(traced).crop({20, 0, 60, 70}), black), (PixelRect{0, 20, 60, 10}));
    traced.advance_to(1.5, frame.output());
    EXPECT_EQ(extent_of(picture(traced).crop({20, 0, 60, 70}), black), (PixelRect{0, 30, 60, 10}));
    Scene boxed = parse(sun + R"("caster": {"height": 7}})");
    EXPECT_EQ(extent_of(picture(boxed), black), (PixelRect{20, 20, 7, 20}));
}

TEST_P(LitScenes, KeepLightInsideAMapsWallsUntilOneIsOpened) {
    for (const bool y_up : {false, true}) {
        Scene scene =
            parse(std::string(R"({"name": "map", "transform": {"position": [0, )") + (y_up ? "70" : "0") +
                      R"(]}, "tilemap": {"file": "room.tmx", "shadow_layers": ["walls"]},
            "children": [{"transform": {"position": [25, )" +
                      (y_up ? "-25" : "25") + R"(]}, "light": {"radius": 900, "inner": 0.9}}]})",
                  std::string(R"("ambient": "#000", "view": {"y_up": )") + (y_up ? "true}" : "false}"));
        Image expected = filled(Image({80, 70}, black), {0, 0, 50, 50}, red);
        expected = filled(filled(expected, {10, 10, 30, 30}, white), {40, 0, 10, 10}, black);
        EXPECT_TRUE(same_picture(picture(scene), expected));

        TileLayer& walls = scene.get<SceneTileMap>(scene.find("map")).map.tiles("Walls");
        EXPECT_EQ(CasterSet(walls.outline(walls.cells())).edges(), 10U);
        walls.set(Cell{4, 2}, MapTile());
        EXPECT_EQ(picture(scene)(70, 25), white);
    }
}

TEST_P(LitScenes, GiveMapsOnlyToTheTexturesAndTilesetsThatAskForThem) {
    folder.write("glow.png", Image({10, 10}, blue));
    const std::string entities = R"({"tilemap": {"file": "room.tmx"}},
        {"transform": {"position": [65, 5]}, "sprite": {"texture": "plain"}},
        {"transform": {"position": [75, 5]}, "sprite": {"texture": "wall"}})";
    Scene glowing = parse(entities, R"("textures": {"plain": {"file": "wall.png"},
        "wall": {"file": "wall.png", "emission": "glow.png"}})");
    Scene plain = parse(entities, R"("textures": {"plain": "wall.png", "wall": "wall.png"})");
    const Image drawn = picture(glowing);
    EXPECT_EQ(drawn(5, 5), magenta);
    EXPECT_EQ(drawn(65, 5), red);
    EXPECT_EQ(drawn(75, 5), magenta);
    EXPECT_EQ(picture(plain)(5, 5), red);

    Scene saved =
        parse_scene(scene_text(glowing, folder / "copy.json", assets), folder / "copy.json", assets);
    EXPECT_TRUE(same_picture(picture(saved), drawn));
}

TEST_P(LitScenes, AreRefusedWithThePlaceOfWhatIsWrong) {
    folder.write("small.png", Image({3, 2}));
    EXPECT_TRUE(
        fails_with([&] { parse("{}", R"("textures": {"a": {"file": "wall.png", "normal": "small.png"}})"); },
                   {"level.json", "textures.a", "normal map", "3 x 2", "10 x 10"}));
    EXPECT_TRUE(fails_with([&] { parse("{}", R"("ambient": "dusk")"); }, {"ambient", "#rrggbb"}));
    EXPECT_TRUE(fails_with([&] { parse(R"({"light": {"radius": -1}})"); }, {"entities[1].light.radius"}));
    EXPECT_TRUE(fails_with([&] { parse(R"({"caster": {"type": "polygon"}})"); }, {"caster.points"}));
    EXPECT_TRUE(fails_with([&] { parse(R"({"caster": {"type": "sprite"}})"); }, {"caster.type", "sprite"}));
    EXPECT_TRUE(fails_with([&] { parse(R"({"tilemap": {"file": "room.tmx", "shadow_layers": ["Wall"]}})"); },
                           {"tilemap.shadow_layers", "Walls"}));
}

} // namespace
} // namespace diorama::test

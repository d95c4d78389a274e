#include "tiled_fixture.hpp"

namespace diorama::test {
namespace {

class TiledObjects : public TiledOnBackends {};
DIORAMA_ON_EVERY_BACKEND(TiledObjects);

std::string objects(std::string_view body, std::string_view attributes = {}) {
    return fmt::format("<objectgroup {}>{}</objectgroup>", attributes, body);
}

/// A map of 8 x 8 pixels whose tile 1 is the sheet's first 2 x 3 texels.
std::string small_map(std::string_view layers, std::string_view tileset = {}, std::string_view map = {}) {
    return Tiled::tmx({2, 2}, {4, 4}, Tiled::sheet({2, 3}, tileset).append(layers), map);
}

TEST_P(TiledObjects, StretchesAndFlipsATileObjectAboveItsPosition) {
    for (const bool y_up : {false, true}) {
        const Image image =
            picture(small_map(objects("<object gid='2147483649' x='1' y='7' width='4' height='6'/>")), y_up);
        Image expected({8, 8});
        for (int i = 0; i < 24; ++i) {
            expected(1 + i % 4, 1 + i / 4) = number_at(1 - i % 4 / 2, i / 8);
        }
        EXPECT_TRUE(same_picture(image, expected)) << y_up;
    }
}

TEST_P(TiledObjects, TurnsATileObjectAboutThePointThatItsTilesetAligns) {
    const std::string turned = objects("<object gid='1' x='4' y='4' rotation='90'/>");
    for (const bool y_up : {false, true}) {
        // The picture's top-left texel goes to the top right of the turned box.
        EXPECT_EQ(picture(small_map(turned), y_up)(6, 4), number_at(0, 0));
        EXPECT_EQ(picture(small_map(turned, "objectalignment='TopLeft'"), y_up)(3, 4), number_at(0, 0));
        EXPECT_EQ(picture(small_map(turned, "objectalignment='bottomright'"), y_up)(6, 2), number_at(0, 0));
    }
}

TEST_P(TiledObjects, DrawsObjectsFromTheTopDownUnlessAskedForTheirOrder) {
    const std::string body =
        "<object gid='1' x='0' y='4'/><object gid='2' x='0' y='3'/><object gid='3' y='4' visible='0'/>";
    EXPECT_EQ(picture(small_map(objects(body)))(0, 1), number_at(0, 0));
    EXPECT_EQ(picture(small_map(objects(body, "draworder='index'")))(0, 1), number_at(2, 1));
    const Image faint = picture(small_map(objects("<object gid='1' y='3' opacity='0.5'/>", "opacity='0.4'")));
    EXPECT_EQ(faint(0, 0).a, 51);
}

TEST_P(TiledObjects, StacksAnIsometricMapsObjectsByTheirHeightInThePicture) {
    const TileMap map = load(small_map(
        objects("<object name='near' x='4' y='1'/><object name='far' x='1' y='2'/>", "name='Things'"), "",
        "orientation='isometric'"));
    EXPECT_EQ(map.layer("Things").objects.back().name, "near");
}

TEST_P(TiledObjects, SortsATileObjectAmongSpritesByItsBottomEdge) {
    const TileMap map =
        load(small_map(objects("<object gid='1' x='1' y='2'/>"), "objectalignment='topleft'"));
    for (const double y : {4.9, 5.1}) {
        Frame frame(resources, {.size = {8, 8}});
        frame.layers()[layer::entities].sort = Sort::y;
        frame.draw({.position = {4, y}, .color = colors::black});
        map.draw(frame, {}, {.layer = layer::entities});
        EXPECT_EQ(render(frame)(1, 2), y < 5 ? number_at(0, 0) : Pixel(0, 0, 0, 255));
    }
}

TEST_P(TiledObjects, TakesFromATemplateWhatAnObjectLeavesUnsaid) {
    folder.write(
        "parts/own.tsx",
        "<tileset tilewidth='2' tileheight='2'><image source='../sheet.png'/><tile id='5' type='Crate'>"
        "<properties><property name='a' value='tile'/><property name='c' "
        "value='tile'/></properties></tile></tileset>");
    folder.write(
        "parts/crate.tx",
        "<template><tileset firstgid='10' source='own.tsx'/><object name='Box' gid='15' width='2' height='2'>"
        "<properties><property name='a' value='template'/><property name='b' "
        "value='template'/></properties></object></template>");
    folder.write(
        "parts/crate.tj",
        R"({"type": "template", "tileset": {"firstgid": 1, "source": "own.tsx"}, "object": {"gid": 6}})");
    const std::string text =
        small_map(objects("<object template='parts/crate.tx' y='2'><properties><property name='b' "
                          "value='own'/></properties></object>"
                          "<object template='parts\\crate.tj' x='2' y='2'/><object template='parts/crate.tx' "
                          "gid='1' name='Other' x='4' y='2'/>"));
    const Image image = picture(text);
    EXPECT_EQ(image(0, 0), number_at(2, 2));
    EXPECT_EQ(image(2, 0), number_at(2, 2));
    EXPECT_EQ(image(4, 0), number_at(0, 0));
    const TileMap map = load(text);
    const MapObject& box = *map.find_object("Box");
    EXPECT_EQ(box.type, "Crate");
    EXPECT_EQ(box.properties.get<std::string>("a") + box.properties.get<std::string>("b") +
                  box.properties.get<std::string>("c"),
              "templateowntile");
    EXPECT_EQ(map.find_object("Other")->size, Vec2(2, 2));
    EXPECT_EQ(map.info().files.size(), 5U);
    EXPECT_TRUE(
        fails_with(loading(small_map(objects("<object template='gone.tx'/>"))), {"line 2", "gone.tx"}));
}

TEST_P(TiledObjects, RepeatsAnImageLayerAsFarAsTheCameraSees) {
    const auto layer = [](std::string_view attributes) {
        return fmt::format("<imagelayer offsetx='3' offsety='1' {}><image source='sheet.png'/></imagelayer>",
                           attributes);
    };
    EXPECT_TRUE(same_picture(picture(small_map(layer(""))).crop({3, 1, 8, 8}), numbered({8, 8})));
    for (const bool y_up : {false, true}) {
        Frame frame(resources, {.size = {20, 20}}, {.y_up = y_up});
        // With its parallax, the view's top-left corner is at (7990, -810) in the layer.
        frame.set_camera({.position = {16006, y_up ? 799 : -799}});
        load(small_map(layer("repeatx='1' repeaty='1' parallaxx='0.5'"))).draw(frame);
        load(small_map(layer("repeatx='1' tintcolor='#000000'"))).draw(frame);
        Image expected({20, 20});
        for (int i = 0; i < 400; ++i) {
            expected(i % 20, i / 20) = number_at((7990 + i % 20) % 8, (6 + i / 20) % 8);
        }
        EXPECT_TRUE(same_picture(render(frame), expected)) << y_up;
    }
}

TEST_P(TiledObjects, MeasuresParallaxFromTheMapsOwnOriginWhereverTheMapIs) {
    const TileMap map =
        load(row(1, csv("1", "parallaxx='0.5' parallaxy='0'"), "parallaxoriginx='4' parallaxoriginy='2'"));
    for (const Vec2 place : {Vec2(), Vec2(1e9, -300)}) {
        Frame frame(resources, {.size = {16, 16}});
        frame.set_camera({.position = place + Vec2(6, 5)});
        map.draw(frame, Transform{.position = place});
        // Drawn at (6 - 4) * 0.5, (5 - 2) * 1, in a view that starts at (-2, -3).
        EXPECT_EQ(render(frame)(3, 6), pixel_tile(1));
    }
}

TEST_F(Tiled, ReadsTypedPropertiesInBothSyntaxes) {
    const TileMap xml = load(row(1, R"(<properties><property name="text">two
lines</property><property name="int" type="int" value="-7.0"/><property name="float" type="FLOAT" value="0.1"/>
        <property name="bool" type="bool" value="true"/><property name="color" type="color" value="#80ff0000"/>
        <property name="blank" type="color" value=""/><property name="file" type="file" value="a\b.ogg"/>
        <property name="door" type="object" value="12"/>
        <property name="stats" type="class" propertytype="Stats"><properties><property name="hp" type="int" value="3"/></properties></property>
        <property name="list" type="list"><item type="int" value="1"/><item type="list"><item value="x"/></item></property></properties>)"));
    const TileMap json = load(R"({"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "properties": [
        {"name": "text", "value": "two\nlines"}, {"name": "int", "type": "int", "value": -7},
        {"name": "float", "type": "float", "value": 0.1}, {"name": "bool", "type": "bool", "value": true},
        {"name": "color", "type": "color", "value": "#80FF0000"}, {"name": "blank", "type": "color", "value": ""},
        {"name": "file", "type": "file", "value": "a/b.ogg"}, {"name": "door", "type": "object", "value": 12},
        {"name": "stats", "type": "class", "propertytype": "Stats", "value": {"hp": 3}},
        {"name": "list", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "list", "value": [{"value": "x"}]}]}]})");
    for (const MapProperties& all : {xml.info().properties, json.info().properties}) {
        EXPECT_EQ(all.get<std::string>("text"), "two\nlines");
        EXPECT_EQ(all.get<int>("int"), -7);
        EXPECT_EQ(all.get<double>("int"), -7);
        EXPECT_EQ(all.get<double>("float"), 0.1);
        EXPECT_TRUE(all.get<bool>("bool"));
        EXPECT_EQ(all.get<Color>("color"), Color::rgba(0xff000080));
        EXPECT_EQ(all.get("blank", colors::black), colors::black);
        EXPECT_EQ(all.get<std::filesystem::path>("file"), folder / "a/b.ogg");
        EXPECT_EQ(all.get<ObjectRef>("door").id, "12");
        EXPECT_EQ(all.at("stats").type, "Stats");
        EXPECT_EQ(all.get<MapProperties>("stats").get<int>("hp"), 3);
        const auto list = all.get<std::vector<MapValue>>("list");
        EXPECT_EQ(list.at(0).as<int>(), 1);
        EXPECT_EQ(list.at(1).as<std::vector<MapValue>>().at(0).as<std::string>(), "x");
        EXPECT_EQ(all.get("none", 5), 5);
        EXPECT_TRUE(fails_with([&] { return all.get<int>("none"); }, {"\"none\"", "\"float\""}));
        EXPECT_TRUE(fails_with([&] { return all.get("float", 1); }, {"float is a number"}));
        EXPECT_TRUE(fails_with([&] { return all.get<unsigned>("int"); }, {"int is a whole number"}));
    }
}

TEST_F(Tiled, ReadsShapesInBothSyntaxes) {
    const TileMap xml =
        load(row(1, objects(R"(<object id="1" x="1" y="2" width="4" height="2" rotation="90" class="Wall"/>
        <object id="2" width="4" height="2"><ellipse/></object><object id="3" x="5" y="6"><point/></object>
        <object id="4" x="1"><polygon points="0,0 2.5,0 0,-3"/></object><object id="5"><text halign="right" bold="1">Hi</text></object>)")));
    const TileMap json = load(
        R"({"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [{"type": "objectgroup", "objects": [
        {"id": 1, "x": 1, "y": 2, "width": 4, "height": 2, "rotation": 90, "type": "Wall", "ellipse": false},
        {"id": 2, "width": 4, "height": 2, "ellipse": true}, {"id": 3, "x": 5, "y": 6, "point": true},
        {"id": 4, "x": 1, "polygon": [{"x": 0, "y": 0}, {"x": 2.5, "y": 0}, {"x": 0, "y": -3}]},
        {"id": 5, "text": {"text": "Hi", "halign": "right", "bold": true}}]}]})");
    for (const TileMap& map : {xml, json}) {
        EXPECT_EQ(map.find_object_by_id("1")->type, "Wall");
        EXPECT_EQ(map.find_object_by_id("1")->bounds(), Rect(-1, 2, 2, 4));
        EXPECT_EQ(map.find_object_by_id("2")->outline().size(), 32U);
        EXPECT_EQ(map.find_object_by_id("2")->bounds(), Rect(0, 0, 4, 2));
        EXPECT_EQ(map.find_object_by_id("3")->outline(), std::vector{Vec2(5, 6)});
        EXPECT_EQ(map.find_object_by_id("4")->outline(), (std::vector<Vec2>{{1, 0}, {3.5, 0}, {1, -3}}));
        const MapText& text = *map.find_object_by_id("5")->text;
        EXPECT_TRUE(text.text == "Hi" && text.bold && text.align == Vec2(1, 0));
        EXPECT_EQ(map.find_object_by_id("6"), nullptr);
    }
    EXPECT_TRUE(fails_with(loading(row(1, objects("<object><polyline points='0,0 1,5,2'/></object>"))),
                           {"line 3", "1,5,2"}));
}

TEST_F(Tiled, LaysShapesOnTheGroundOfAnIsometricMap) {
    const std::string tiles = sheet({8, 8}, "",
                                    "<grid orientation='isometric' width='8' height='4'/><tile id='0'>" +
                                        objects("<object width='4' height='4'/>") + "</tile>");
    const TileMap map = load(tmx({3, 3}, {8, 4},
                                 tiles + csv("0,0,0,0,0,0,0,0,0", "name='Floor'") +
                                     objects("<object name='Cell' x='8' y='4' width='4' height='4'/><object "
                                             "name='Tree' gid='1' x='12' y='12'/>"),
                                 "orientation='isometric'"));
    EXPECT_EQ(map.find_object("Cell")->outline(), (std::vector<Vec2>{{16, 6}, {20, 8}, {16, 10}, {12, 8}}));
    EXPECT_EQ(map.cell_center("Floor", {2, 1}), Vec2(16, 8));
    EXPECT_EQ(map.find_object("Tree")->bounds(), Rect(8, 4, 8, 8));
    EXPECT_EQ(map.info().tilesets.info(1).shapes.at(0).bounds(), Rect(0, 4, 8, 4));
}

} // namespace
} // namespace diorama::test

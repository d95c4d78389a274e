#include "fixture.hpp"

#include <array>

namespace kept {

static_assert(counts_from(0, {Orientation::orthogonal, Orientation::isometric, Orientation::staggered,
                              Orientation::hexagonal, Orientation::oblique}));
static_assert(counts_from(0, {Stagger::odd_rows, Stagger::even_rows, Stagger::odd_columns,
                              Stagger::even_columns}));
static_assert(counts_from(0, {TileOrder::right_down, TileOrder::right_up, TileOrder::left_down,
                              TileOrder::left_up}));
static_assert(counts_from(0, {MapLayerKind::tiles, MapLayerKind::objects, MapLayerKind::image,
                              MapLayerKind::group}));
static_assert(counts_from(0,
                          {ObjectShape::rect, ObjectShape::ellipse, ObjectShape::capsule, ObjectShape::point,
                           ObjectShape::polygon, ObjectShape::polyline, ObjectShape::text}));
static_assert(TileGrid::none == 0 && TileGrid::reach >= 1 << 20);

/// Tiles 1 to 4 are red, green, blue and white; 4 turns red after a second.
Tilesets quarters(const Canvas& c) {
    const TileInfo blinking{.type = "Lamp",
                            .picture = std::nullopt,
                            .animation = {{3, 1}, {0, 1}},
                            .shapes = {},
                            .tags = {"warm"},
                            .properties = {}};
    return {c.resources,
            {{.name = "art",
              .first_id = 1,
              .texture = c.art,
              .tile_size = {8, 8},
              .margin = 0,
              .spacing = 0,
              .grid = {2, 2},
              .offset = {0, 0},
              .fit_cell = false,
              .keep_aspect = false,
              .properties = {},
              .tiles = {{3, blinking}}}}};
}

TEST(Maps, HaveTheseDefaults) {
    CHECK(Cell{} == Cell{.x = 0, .y = 0} && TileFrame{} == TileFrame{.tile = 0, .duration = 0});
    CHECK(Lattice{} == Lattice{.orientation = Orientation::orthogonal,
                               .stagger = Stagger::odd_rows,
                               .side_length = 0,
                               .skew = {0, 0}});
    CHECK(CellLayout{} == CellLayout{.cell_size = {16, 16}, .lattice = {}, .origin = {0, 0}});
    CHECK(MapTile{} == MapTile{.id = 0,
                               .flip_x = false,
                               .flip_y = false,
                               .flip_diagonal = false,
                               .rotation = degrees(0),
                               .offset = {0, 0},
                               .opacity = 1});
    CHECK(LayerRoute{} == LayerRoute{.name = "", .layer = 300} &&
          ObjectRef{} == ObjectRef{.id = "", .level = ""});
    CHECK(MapPicture{} == MapPicture{.texture = {}, .frame = {0, 0, 0, 0}} && MapValue{}.unset());
    const TileGridOptions grid;
    CHECK(grid.size.empty() && grid.cell_size == Vec2(16, 16) && grid.order == TileOrder::right_down &&
          !grid.endless);
    const TileLayerOptions cells;
    CHECK(cells.size.empty() && cells.layout == CellLayout() && cells.order == TileOrder::right_down &&
          !cells.endless);
    CHECK(IntGridValue{}.value == 0 && IntGridValue{}.color == colors::white && !TileInfo{}.picture);
    const Tileset set;
    CHECK(set.first_id == 1 && !set.texture && set.tile_size == Size{16, 16} && set.margin == 0 &&
          set.spacing == 0);
    CHECK(!set.grid && set.offset == Vec2() && !set.fit_cell && !set.keep_aspect && Tilesets().all().empty());
    const MapText text;
    CHECK(text.font_family == "sans-serif" && text.pixel_size == 16 && text.color == colors::black);
    CHECK(text.align == Vec2() && !text.wrap && !text.bold && !text.italic);
    const MapObject object;
    CHECK(object.shape == ObjectShape::rect && object.pivot == Vec2() && object.slant == Affine());
    CHECK(!object.tile && object.visible && !object.text && !object.picture);
    const MapLayer layer;
    CHECK(layer.kind == MapLayerKind::tiles && !layer.parent && !layer.tiles && layer.visible &&
          layer.opacity == 1);
    CHECK(layer.tint == colors::white && layer.offset == Vec2() && layer.parallax == Vec2(1, 1) &&
          layer.scale == 1);
    CHECK(layer.blend == Blend::alpha && !layer.repeat_x && !layer.repeat_y && !layer.top_down);
    CHECK(MapInfo{}.background == colors::transparent && !MapInfo{}.source && TileMap().size().empty());
    CHECK(MapOptions{}.level.empty() && MapOptions{}.filter == Filter::automatic &&
          MapOptions{}.textures.empty());
}

TEST(CellLayouts, SayWhereCellsAre) {
    const CellLayout square{.cell_size = {8, 4}, .origin = {100, 0}};
    CHECK(square.corner({1, 2}) == Vec2(108, 8) && square.center({1, 2}) == Vec2(112, 10));
    CHECK(square.cell_at({99, 9}) == Cell{-1, 2} && square.sides() == 4);
    CHECK(intersection(square.cells_near({108, 8, 1, 1}), {1, 2, 1, 1}) == PixelRect{1, 2, 1, 1});
    CHECK(square.vertex({0, 0}, 0) == Vec2(100, 0) && square.neighbor({0, 0}, 1) == Cell{1, 0});
    const CellLayout hexagons{.lattice = {.orientation = Orientation::hexagonal,
                                          .stagger = Stagger::odd_columns,
                                          .side_length = 8}};
    CHECK(hexagons.sides() == 6 && hexagons.lattice.staggers_columns() &&
          hexagons.corner({1, 0}) == Vec2(12, 8));
    REFUSED(validate(CellLayout{.cell_size = {0, 1}}));
}

TEST(TileGrids, ShowTheTileThatEachCellHolds) {
    Canvas c;
    TileGrid grid(
        c.resources,
        {.size = {2, 2}, .cell_size = {8, 8}, .order = TileOrder::left_up, .lattice = {}, .endless = false});
    const auto tile = [](Color color) { return Sprite{.size = {8, 8}, .pivot = {0, 0}, .color = color}; };
    CHECK(grid.add_tile(tile({1, 0, 0})) == 1);
    CHECK(grid.add_tile(tile({0, 1, 0})) == 2);
    const std::array<std::uint32_t, 2> row{1, 2};
    grid.set({0, 0, 2, 1}, row);
    grid.set({1, 1}, 2);
    CHECK(grid.get({1, 1}) == 2 && grid.get({0, 1}) == TileGrid::none &&
          grid.cells() == PixelRect{0, 0, 2, 2});
    CHECK(grid.options().order == TileOrder::left_up && !grid.chunks().empty());
    c.frame.draw(grid);
    CHECK(c.shows(red, green, clear, green));

    const std::array<TileFrame, 2> frames{{{1, 1}, {2, 1}}};
    CHECK(tile_at(frames, 1) == 2 && tile_at(frames, 2.5) == 1);
    grid.replace_tile(2, tile({0, 0, 1}));
    grid.animate(1, frames);
    c.frame.set_time(1.5);
    c.frame.draw(grid, {0, 8}, {.order = 1});
    CHECK(c.shows(clear, clear, blue, blue));
    REFUSED(grid.get({2, 0}));
}

TEST(Tilesets, DescribeTheirTiles) {
    const Canvas c;
    const Tilesets sets = quarters(c);
    CHECK(sets.all().size() == 1 && sets.find("art") == sets.tileset_of(4) && !sets.find("none"));
    CHECK(sets.info(4).type == "Lamp" && sets.info(1).tags.empty() && sets.shown_at(4, 1.5) == 1);
    CHECK(sets.size(2) == Vec2(8, 8) && !sets.size(5));
    CHECK(sets.sprite({.id = 2}, {8, 8}).frame == PixelRect{8, 0, 8, 8});
}

TEST(TileLayers, HoldStacksOfTilesAndValues) {
    Canvas c;
    TileLayer cells(
        c.resources,
        {.size = {2, 2}, .layout = {.cell_size = {8, 8}}, .order = TileOrder::right_down, .endless = false},
        quarters(c));
    CHECK(!cells.has_tiles() && cells.cells() == PixelRect{0, 0, 2, 2} &&
          cells.layout().cell_size == Vec2(8, 8));
    const std::uint64_t before = cells.revision();
    const std::array row{cells.number({.id = 1}), cells.number({.id = 2, .flip_x = true})};
    cells.set_numbers({0, 0, 2, 1}, row);
    cells.set({0, 1}, {.id = 1});
    cells.set({0, 1}, {.id = 3}, 1);
    CHECK(cells.get({1, 0}).flip_x && cells.get({0, 1}).id == 3 && cells.stack({0, 1}).size() == 2);
    CHECK(cells.filled({0, 1}) && !cells.filled({1, 1}) && !cells.get({9, 9}) && cells.revision() != before);
    CHECK(cells.outline(cells.cells()).at(0).size() == 6 && !cells.chunks().empty());
    cells.draw(c.frame);
    CHECK(c.shows(red, green, blue, clear));
    cells.draw(c.frame, {8, 0}, {.color = colors::black});
    CHECK(c.shows(clear, black, clear, black));

    cells.set_values({0, 0, 0, 0});
    cells.set_values({0, 0, 0, 7}, {{.value = 7, .name = "wall", .color = colors::black}});
    cells.set_value({0, 0}, 7);
    CHECK(cells.has_values() && cells.value({0, 0}) == 7 && cells.filled({1, 1}) &&
          cells.legend()[0].name == "wall");
}

TEST(TileMaps, CanBeMadeInCode) {
    Canvas c;
    CHECK(TileMap({2, 3}, {8, 4}).info().bounds == Rect(0, 0, 16, 12));
    CHECK(TileMap({2, 2}, {8, 8}, quarters(c)).info().tilesets.find("art"));
    TileMap map(MapInfo{.cells = {0, 0, 2, 2},
                        .layout = {.cell_size = {8, 8}},
                        .bounds = {0, 0, 16, 16},
                        .tilesets = quarters(c),
                        .parallax_origin = {0, 0},
                        .background = colors::black,
                        .name = "Hall",
                        .type = "Room",
                        .world_position = {0, 0, 0},
                        .properties = {},
                        .levels = {},
                        .files = {}});
    const MapText sign{.text = "Hi",
                       .font_family = "serif",
                       .pixel_size = 8,
                       .color = colors::white,
                       .align = {0.5, 1},
                       .wrap = true,
                       .bold = true,
                       .italic = true};
    const MapProperty hits{.name = "hits", .value = {.data = std::int64_t{3}, .type = "Count"}};
    const MapObject chest{.id = "1",
                          .name = "chest",
                          .type = "Loot",
                          .shape = ObjectShape::rect,
                          .position = {8, 16},
                          .size = {8, 8},
                          .pivot = {0, 1},
                          .rotation = degrees(0),
                          .points = {},
                          .slant = {},
                          .tile = {.id = 3},
                          .visible = true,
                          .text = sign,
                          .picture = std::nullopt,
                          .tags = {"heavy"},
                          .properties = {.items = {hits}}};
    CHECK(chest.bounds() == Rect(8, 8, 8, 8) && chest.outline().size() == 4 &&
          chest.place().position == Vec3(8, 16));
    const std::size_t group = map.add_layer({.name = "All", .kind = MapLayerKind::group});
    map.add_layer({.name = "Things",
                   .kind = MapLayerKind::objects,
                   .parent = group,
                   .tiles = std::nullopt,
                   .visible = true,
                   .opacity = 1,
                   .tint = colors::white,
                   .offset = {0, 0},
                   .parallax = {1, 1},
                   .scale = 1,
                   .blend = Blend::alpha,
                   .objects = {chest},
                   .pictures = {{.texture = c.art, .frame = {0, 0, 8, 8}, .pivot = {0, 0}}},
                   .repeat_x = true,
                   .repeat_y = false,
                   .type = "Props",
                   .properties = {}});
    map.draw(c.frame);
    CHECK(c.shows(red, red, clear, blue) && map.find_object("chest")->properties.get<int>("hits") == 3);
    REFUSED(map.add_layer({.parent = 1}));
}

TEST(TileMaps, AreReadFromTiled) {
    Canvas c;
    TileMap map = c.assets.tile_map(files / "map.tmx");
    const TileMap& fixed = map;
    CHECK(fixed.size() == Size{2, 2} && fixed.cell_size() == Vec2(8, 8) &&
          fixed.canvas() == Rect(0, 0, 16, 16));
    CHECK(fixed.layers().size() == 4 && fixed.has_layer("walls") && fixed.layer("Walls").parent == 1U);
    CHECK(fixed.layers_within("Upper") == std::vector<std::size_t>{1, 2} &&
          fixed.tiles("Ground").get({1, 0}).id == 2);
    CHECK(fixed.find_object("door") == fixed.find_object_by_id("1") &&
          fixed.find_object("door")->type == "Door");
    CHECK(map.find_object_by_id("1")->position == Vec2(2, 3) && !map.find_object("none"));
    CHECK(fixed.cell_at("Ground", {9, 1}) == Cell{1, 0} &&
          fixed.cell_at("Ground", {9, -9}, {8, 0}, true) == Cell{0, 1});
    CHECK(fixed.cell_center("Ground", {1, 0}) == Vec2(12, 4) &&
          fixed.cell_center("Ground", {1, 0}, {8, 0}, true) == Vec2(20, -4));
    CHECK(fixed.layer_place(fixed.layers()[0]) == Affine() &&
          fixed.layer_place(fixed.layers()[0], {}, true).y_axis.y == -1);
    CHECK(fixed.tile_shapes("Upper").at(0).bounds() == Rect(9, 10, 3, 4));
    REFUSED(fixed.layer("none"));
    map.draw(c.frame);
    CHECK(c.shows(red, green, blue, red));

    const std::array routes{LayerRoute{"Upper", layer::background}};
    CHECK(fixed.frame_layer(2, 100) == 101 && fixed.frame_layer(2, 100, routes) == 0);
    map.draw(c.frame, {}, {.layer = layer::terrain}, routes);
    CHECK(c.shows_art());
    map.set_visible("Upper", false);
    CHECK(map.layer("Walls").visible && !map.shows(map.layers()[2]));
    map.show_only(std::vector<std::string>{"Upper"});
    map.tiles("Walls").set({0, 0}, {.id = 2});
    map.draw(c.frame);
    CHECK(c.shows(green, clear, clear, red));
}

TEST(MapProperties, AreReadByNameAndType) {
    Canvas c;
    const TileMap map = c.assets.tile_map(files / "map.tmx");
    const MapProperties& found = map.info().properties;
    CHECK(found.get<bool>("dark") && found.get<int>("floor") == 3 && found.get<double>("floor") == 3);
    CHECK(found.get<float>("wind") == 0.5 && found.get<std::string>("title") == "Cellar");
    CHECK(found.get<Color>("fog") == Color(1, 0, 0) && found.get<fs::path>("art") == files / "art.png");
    CHECK(found.get<ObjectRef>("exit").id == "1" && found.at("stats").type == "Stats");
    CHECK(found.at("stats").as<MapProperties>().at("hits").as<std::int64_t>("hits") == 2);
    CHECK(found.get("none", 7) == 7 && found.get("floor", 7) == 3 && !found.find("none"));
    REFUSED(found.get<int>("title"));
    REFUSED(found.at("none"));
}

TEST(TileMaps, AreReadFromLdtk) {
    Canvas c;
    const TileMap map = c.assets.tile_map(files / "world.ldtk",
                                          {.level = "Cave", .filter = Filter::nearest, .textures = {c.art}});
    CHECK(map.info().name == "Cave" && map.info().levels == std::vector<std::string>{"Field", "Cave"});
    CHECK(map.info().world_position == Vec3(16, 0, 0) && map.tiles("Rock").value({1, 0}) == 1);
    const MapObject* bat = map.find_object("Bat");
    ASSERT_NE(bat, nullptr);
    CHECK(bat->properties.get<std::vector<MapValue>>("path").at(0).as<Cell>() == Cell{1, 0});
    CHECK(bat->properties.get<MapPicture>("icon").frame == PixelRect{8, 0, 8, 8});
}

TEST(MapCasters, ShadowWhatIsBehindFilledCells) {
    Canvas c;
    const TileMap map = c.assets.tile_map(files / "map.tmx");
    const std::vector<std::string> walls{"Walls"};
    MapCasters casters;
    c.frame.set_ambient(colors::black);
    const auto far_side = [&](Vec2 lamp) {
        c.frame.draw_rect({0, 0, 16, 16});
        c.frame.add_light({.inner = 0.5}, lamp);
        return c.take()(12, 1);
    };
    casters.add(c.frame, map, walls);
    CHECK(far_side({12, 30}) == black);
    casters.add(c.frame, map, walls, {0, 2}, 1);
    CHECK(far_side({12, 30}) == white);
}

} // namespace kept

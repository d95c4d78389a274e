#include "support/errors.hpp"

#include <diorama/content/tile_map.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/render/renderer.hpp>

#include <algorithm>

namespace diorama::test {
namespace {

/// A tile of 8 x 12 in cells of 4 x 4, which is painted exactly where its one shape is.
class TileShapes : public ::testing::Test {
protected:
    Tilesets make_tilesets() {
        Image picture({8, 12});
        for (int i = 0; i < 6; ++i) {
            picture(1 + i % 2, 7 + i / 2) = {255, 255, 255, 255};
        }
        Tileset set{.texture = resources.add_texture(picture, Filter::nearest),
                    .tile_size = {8, 12},
                    .offset = {-2, 1}};
        set.tiles[0].shapes = {{.name = "foot", .position = {1, 7}, .size = {2, 3}}};
        return {resources, {set}};
    }

    void add_cell(MapLayer layer, const MapTile& tile) {
        layer.tiles.emplace(resources, TileLayerOptions{.size = {8, 8}, .layout = {.cell_size = {4, 4}}},
                            tilesets);
        layer.tiles->set({3, 5}, tile);
        map.add_layer(std::move(layer));
    }

    void expect_shape_where_painted(const std::string& layer) {
        map.show_only({&layer, 1});
        Frame frame(resources, {.size = {64, 64}});
        map.draw(frame);
        const Image picture = Renderer().render(frame);
        const std::vector<MapObject> shapes = map.tile_shapes(layer);
        ASSERT_EQ(shapes.size(), 1U);
        const Rect bounds = shapes[0].bounds();
        int wrong = 0;
        for (int i = 0; i < 64 * 64; ++i) {
            const int row = i / 64;
            wrong += bounds.contains({i % 64 + 0.5, row + 0.5}) != (picture.pixels()[i].a > 0) ? 1 : 0;
        }
        EXPECT_EQ(wrong, 0) << layer;
        EXPECT_TRUE(std::ranges::any_of(picture.pixels(), [](Pixel pixel) { return pixel.a > 0; })) << layer;
    }

    Resources resources;
    Tilesets tilesets = make_tilesets();
    TileMap map{{8, 8}, {4, 4}, tilesets};
};

TEST_F(TileShapes, GoWithTheirCellAndBothOffsets) {
    add_cell({.name = "Trees", .visible = false, .offset = {100, 200}}, {.id = 1});
    const std::vector<MapObject> shapes = map.tile_shapes("Trees");
    ASSERT_EQ(shapes.size(), 1U);
    EXPECT_EQ(shapes[0].name, "foot");
    EXPECT_EQ(shapes[0].bounds(), Rect(100 + 3 * 4 - 2 + 1, 200 + 6 * 4 - 12 + 1 + 7, 2, 3));
    EXPECT_TRUE(fails_with([&] { static_cast<void>(map.tile_shapes("Rocks")); }, {"Rocks", "Trees"}));
}

TEST_F(TileShapes, LieWhereAFlippedCellOrATurnedObjectIsPainted) {
    for (int flips = 0; flips < 8; ++flips) {
        const MapTile tile{1, (flips & 1) != 0, (flips & 2) != 0, (flips & 4) != 0};
        const std::string name = std::to_string(flips);
        add_cell({.name = "cell " + name}, tile);
        expect_shape_where_painted("cell " + name);
        const MapObject object{.position = {32, 32},
                               .size = {16, 24},
                               .pivot = {0, 1},
                               .rotation = degrees(90 * flips),
                               .tile = tile};
        map.add_layer({.name = "object " + name, .kind = MapLayerKind::objects, .objects = {object}});
        expect_shape_where_painted("object " + name);
    }
}

} // namespace
} // namespace diorama::test

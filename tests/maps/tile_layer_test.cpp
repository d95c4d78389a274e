#include "support/allocations.hpp"
#include "support/backends.hpp"
#include "support/errors.hpp"
#include "support/numbered.hpp"

#include <diorama/content/tile_map.hpp>

#include <array>
#include <cmath>
#include <random>

namespace diorama::test {
namespace {

std::vector<CellLayout> every_layout() {
    std::vector<CellLayout> layouts{{{8, 6}, {}, {3, -5}},
                                    {{8, 4}, {Orientation::isometric}, {3, -5}},
                                    {{8, 6}, {.orientation = Orientation::oblique, .skew = {3, -2}}}};
    for (const Stagger stagger :
         {Stagger::odd_rows, Stagger::even_rows, Stagger::odd_columns, Stagger::even_columns}) {
        layouts.push_back({{8, 4}, {Orientation::staggered, stagger}, {1, 2}});
        layouts.push_back({{10, 8}, {Orientation::hexagonal, stagger, 4}});
    }
    return layouts;
}

/// Positive for a loop that runs clockwise on the picture.
double area_of(std::span<const Vec2> loop) {
    double twice = 0;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        twice += cross(loop[i], loop[(i + 1) % loop.size()]);
    }
    return twice / 2;
}

TEST(CellLayouts, PutEachPointInTheCellWhoseSidesAreAroundIt) {
    std::mt19937 dice(1);
    for (const CellLayout& layout : every_layout()) {
        for (int i = 0; i < 300; ++i) {
            const Vec2 point = Vec2(dice() % 20000, dice() % 20000) / 128 - Vec2(80, 80);
            const Cell cell = layout.cell_at(point);
            for (int side = 0; side < layout.sides(); ++side) {
                const Vec2 from = layout.vertex(cell, side);
                ASSERT_GE(cross(layout.vertex(cell, side + 1) - from, point - from), 0);
                ASSERT_EQ(layout.vertex(layout.neighbor(cell, side), side + layout.sides() / 2 + 1), from);
            }
            ASSERT_TRUE(Rect(layout.cells_near({layout.corner(cell), {}})).contains({cell.x, cell.y}));
        }
    }
}

TEST(CellLayouts, RefuseCellsWithNoArea) {
    EXPECT_TRUE(
        fails_with([] { validate(CellLayout{{8, 8}, {Orientation::hexagonal, {}, 9}}); }, {"side of 9"}));
    EXPECT_TRUE(
        fails_with([] { validate(CellLayout{{8, 8}, {Orientation::oblique, {}, 0, {8, 8}}}); }, {"skew"}));
}

/// Tiles 1 to 16 are the squares of 4 x 4 of a numbered() sheet, and 16 shows 1, 2 and 3 in turn.
class TileLayers : public PictureTest {
protected:
    TileLayer layer_of(const TileLayerOptions& options) { return {resources, options, tilesets}; }

    Image picture(const TileLayer& layer, const Affine& place = {}, const Style& style = {}) {
        layer.draw(frame, place, style);
        Image image = render(frame);
        frame.clear();
        return image;
    }

    static Pixel first_of(int id) { return number_at((id - 1) % 4 * 4, (id - 1) / 4 * 4); }

    Tilesets tilesets{resources,
                      {{.texture = resources.add_texture(numbered({16, 16}), Filter::nearest),
                        .tile_size = {4, 4},
                        .tiles = {{15, {.animation = {{0, 0.05}, {1, 0.2}, {2, 0.1}}}}}}}};
    Frame frame{resources, {.size = {48, 40}}};
};
DIORAMA_ON_EVERY_BACKEND(TileLayers);

TEST_P(TileLayers, DrawAsSpritesWouldFromTheTopOfThePictureDown) {
    std::mt19937 dice(2);
    for (CellLayout layout : every_layout()) {
        // Small cells, so that tiles overlap; and across the corner of four chunks.
        layout.cell_size = layout.cell_size / 2;
        layout.lattice.side_length /= 2;
        layout.lattice.skew = layout.lattice.skew / 2;
        TileLayer layer = layer_of({.layout = layout, .endless = true});
        std::vector<Sprite> sprites;
        for (int y = -20; y < 20; ++y) {
            for (int x = -20; x < 20; ++x) {
                const MapTile tile{.id = static_cast<std::uint32_t>(dice() % 15) + 1,
                                   .flip_x = dice() % 2 == 0};
                layer.set({x, y}, tile);
                sprites.push_back(tilesets.sprite(tile, {4, 4}));
                sprites.back().position += layout.corner({x, y}) + Vec2(0, layout.cell_size.y - 4);
            }
        }
        if (layout.lattice.orientation != Orientation::oblique) {
            std::ranges::stable_sort(
                sprites, {}, [](const Sprite& one) { return std::pair(one.position.y, one.position.x); });
        }
        frame.set_camera({.position = {3.25, -2.25}});
        frame.draw(sprites);
        const Image expected = render(frame);
        frame.clear();
        EXPECT_TRUE(same_picture(picture(layer), expected)) << static_cast<int>(layout.lattice.orientation);
    }
}

TEST_P(TileLayers, SortAmongSpritesByTheBottomOfTheirCellsInEveryLayout) {
    frame.layers()[layer::entities].sort = Sort::y;
    for (const CellLayout& layout : every_layout()) {
        TileLayer layer = layer_of({{4, 4}, layout});
        layer.set({2, 1}, {.id = 6});
        const Vec2 foot = layout.corner({2, 1}) + Vec2(0, layout.cell_size.y + 10);
        for (const double step : {-0.25, 0.25}) {
            frame.draw({.position = {0, foot.y + step}, .size = Vec2(200, 200), .color = colors::black});
            const Image image = picture(layer, Transform{.position = {0, 10}});
            EXPECT_EQ(image(static_cast<int>(foot.x), static_cast<int>(foot.y) - 4),
                      step < 0 ? first_of(6) : Pixel(0, 0, 0, 255));
        }
    }
}

TEST_P(TileLayers, AnimateByTheFramesTimeAtAnyRateWithoutAllocating) {
    TileLayer layer = layer_of({{1, 1}, {{4, 4}}});
    layer.set({0, 0}, {.id = 16});
    for (const auto& [time, id] : {std::pair(0.0, 1),
                                   {0.049, 1},
                                   {3 / 60.0, 2},
                                   {36 / 144.0, 3},
                                   {0.35, 1},
                                   {3500.3, 3},
                                   {-0.01, 3}}) {
        frame.set_time(time);
        EXPECT_EQ(picture(layer)(0, 0), first_of(id)) << time;
    }
    EXPECT_EQ(layer.get({0, 0}).id, 16U);
    Renderer planner({.backend = Backend::null});
    const auto draw = [&] {
        frame.clear();
        frame.set_time(frame.time() + 0.2);
        layer.draw(frame);
        planner.draw(frame);
    };
    draw();
    EXPECT_EQ(count_allocations(draw), 0U);
}

TEST_P(TileLayers, CostOnlyWhatIsInViewHoweverFarApartTheirTilesAre) {
    TileLayer layer = layer_of({.layout = {{4, 4}}, .endless = true});
    constexpr int far = TileGrid::reach;
    layer.set({-far, -far}, {.id = 2});
    layer.set({far - 1, far - 1}, {.id = 3});
    EXPECT_EQ(layer.chunks().size(), 2U);
    frame.set_camera({.position = Vec2(-far, -far) * 4});
    EXPECT_EQ(picture(layer)(24, 20), first_of(2));
    EXPECT_EQ(renderer().stats().sprites, 1U);
    frame.set_camera({.zoom = 1e-6});
    picture(layer);
    EXPECT_EQ(renderer().stats().sprites, 2U);
    EXPECT_TRUE(fails_with([&] { layer.set({far, 0}, {.id = 1}); }, {"limit of 1048576"}));
}

TEST_P(TileLayers, ShowAnEditInTheNextFrameAndNotInOneThatWasBuilt) {
    TileLayer layer = layer_of({{200, 200}, {{4, 4}}});
    layer.set({1, 0}, {.id = 2});
    layer.set({1, 0}, {.id = 5, .offset = {2, 0}}, 1);
    EXPECT_EQ(layer.stack({1, 0}).size(), 2U);
    EXPECT_EQ(layer.get({1, 0}).id, 5U);
    const TileLayer copy = layer;
    layer.draw(frame);
    layer.set({1, 0}, {.id = 3});
    const Image before = render(frame);
    frame.clear();
    EXPECT_EQ(before(4, 0), first_of(2));
    EXPECT_EQ(before(6, 0), first_of(5));
    EXPECT_TRUE(same_picture(picture(copy), before));
    EXPECT_EQ(picture(layer)(4, 0), first_of(3));
    EXPECT_EQ(layer.stack({1, 0}), std::vector{MapTile{.id = 3}});
    EXPECT_NE(layer.revision(), copy.revision());
    EXPECT_FALSE(layer.get({-1, 0}));
    EXPECT_TRUE(fails_with([&] { layer.set({0, 0}, {.id = 17}); }, {"tile 17"}));
    EXPECT_TRUE(fails_with([&] { layer.set({200, 0}, {.id = 1}); }, {"200 x 200"}));
}

TEST_P(TileLayers, OutlineJustTheAreaOfTheirFilledCells) {
    std::mt19937 dice(3);
    for (const CellLayout& layout : every_layout()) {
        TileLayer layer = layer_of({.layout = layout, .endless = true});
        layer.set({0, 0}, {.id = 1});
        const double each = area_of(layer.outline(layer.cells()).at(0));
        int filled = 0;
        for (int i = 0; i < 144; ++i) {
            layer.set({i % 12 - 6, i / 12 - 6}, {.id = dice() % 3 == 0 ? 0U : 1U});
            filled += layer.filled({i % 12 - 6, i / 12 - 6}) ? 1 : 0;
        }
        double area = 0;
        for (const std::vector<Vec2>& loop : layer.outline(layer.cells())) {
            area += area_of(loop);
        }
        EXPECT_GT(each, 0);
        EXPECT_EQ(area, each * filled);
    }
}

TEST_P(TileLayers, OutlineAnIntGridByItsValuesWithAPointOnlyAtEachBend) {
    TileLayer layer = layer_of({{4, 4}, {{2, 2}}});
    layer.set({1, 1}, {.id = 1});
    layer.set_values({1, 1, 1, 0, 1, 0, 2, 0, 1, 1, 1, 0, 0, 0, 0, 7});
    using Loops = std::vector<std::vector<Vec2>>;
    EXPECT_EQ(layer.outline(layer.cells()), (Loops{{{6, 0}, {6, 6}, {0, 6}, {0, 0}},
                                                   {{2, 2}, {2, 4}, {4, 4}, {4, 2}},
                                                   {{8, 6}, {8, 8}, {6, 8}, {6, 6}}}));
    layer.set_value({1, 1}, 3);
    EXPECT_EQ(layer.outline({0, 0, 2, 2}), (Loops{{{4, 0}, {4, 4}, {0, 4}, {0, 0}}}));
    EXPECT_TRUE(fails_with([&] { layer.set_values({1}); }, {"takes 16 values"}));
}

} // namespace
} // namespace diorama::test

#include "draw/frame_data.hpp"
#include "support/errors.hpp"

#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/tile_grid.hpp>

#include <array>
#include <climits>
#include <limits>
#include <random>

namespace diorama::test {

using namespace internal;

namespace {

TEST(SpriteChunks, TakeAtMostSixtyFourBytesASprite) {
    const Resources resources;
    std::vector<Instance> instances(20'000);
    for (int i = 0; i < 20'000; ++i) {
        instances[i].position = {i * 37 % 2003, i * 91 % 1999};
    }
    const std::size_t bytes = SpriteChunk(resources, std::array{Sprite{}}, instances).bytes();
    EXPECT_LE(bytes, 64 * instances.size());
    EXPECT_GE(bytes, sizeof(Vec2) * instances.size());
}

TEST(TileGrids, StartEmptyKeepWhatIsSetAndAreCopiedByValue) {
    const Resources resources;
    TileGrid grid(resources, {.size = {130, 70}});
    EXPECT_EQ(grid.add_tile({}), 1);
    EXPECT_EQ(grid.add_tile({}), 2);
    grid.set({63, 63, 2, 2}, std::array{1U, 2U, 0U, 1U});
    const TileGrid copy = grid;
    grid.set({64, 63}, 1);
    EXPECT_EQ((std::array{copy.get({63, 63}), copy.get({64, 63}), copy.get({63, 64}), copy.get({64, 64}),
                          copy.get({129, 69})}),
              (std::array{1U, 2U, 0U, 1U, 0U}));
    EXPECT_EQ(grid.get({64, 63}), 1);
}

TEST(TileGrids, RefuseBadSizesAndOnesPastTheLimit) {
    const Resources resources;
    EXPECT_EQ(TileGrid(resources, {.size = {1 << 14, 1 << 14}}).get({16383, 16383}), TileGrid::none);
    EXPECT_TRUE(
        fails_with([&] { TileGrid(resources, {.size = {1 << 14, (1 << 14) + 1}}); }, {"limit", "268435456"}));
    EXPECT_TRUE(fails_with([&] { TileGrid(resources, {.size = {INT_MAX, INT_MAX}}); }, {"limit"}));
    EXPECT_TRUE(fails_with([&] { TileGrid(resources, {.size = {-1, -1}}); }, {"size"}));
    EXPECT_TRUE(
        fails_with([&] { TileGrid(resources, {.size = {1, 1}, .cell_size = {0, 1}}); }, {"cell_size"}));
}

std::shared_ptr<const draw::GridData> data_of(const Resources& resources, const TileGrid& grid) {
    Frame frame(resources);
    frame.draw(grid);
    return draw::FrameData::of(frame).grids.at(0).grid;
}

TEST(TileGrids, TakeMemoryOnlyAroundTheCellsThatAreSet) {
    const Resources resources;
    TileGrid sparse(resources, {.endless = true});
    sparse.set({-70, 133}, sparse.add_tile({}));
    EXPECT_EQ(data_of(resources, sparse)->blocks.at(0).cells->cells.size(), 1);

    TileGrid column(resources, {.size = {3, 64}});
    column.set({0, 0, 3, 64}, std::vector(3 * 64, column.add_tile({})));
    EXPECT_EQ(data_of(resources, column)->blocks.at(0).cells->cells.size(), 3 * 64);
}

TEST(TileGrids, KeepCountAndListTheirCellsAsChunksGrow) {
    const Resources resources;
    std::mt19937 dice(3);
    const auto range = [&](int most) {
        const PixelRect cells{static_cast<int>(dice() % 100), static_cast<int>(dice() % 70),
                              1 + static_cast<int>(dice() % most), 1 + static_cast<int>(dice() % most)};
        return intersection(cells, {0, 0, 100, 70});
    };
    for (int round = 0; round < 60; ++round) {
        TileGrid grid(resources, {.size = {100, 70}});
        const std::uint32_t tile = grid.add_tile({});
        grid.set({99, 69}, tile);
        std::vector<std::uint32_t> expected(100 * 70);
        expected.back() = tile;
        for (int edit = 0; edit <= round % 6; ++edit) {
            const PixelRect cells = range(5);
            std::vector<std::uint32_t> tiles(cells.size().area());
            for (int i = 0; i < std::ssize(tiles); ++i) {
                expected[(cells.y + i / cells.width) * 100 + cells.x + i % cells.width] = tiles[i] =
                    dice() % 2;
            }
            grid.set(cells, tiles);
        }
        const PixelRect window = range(100);
        std::vector<int> wanted;
        for (int i = 0; i < 100 * 70; ++i) {
            ASSERT_EQ(grid.get({i % 100, i / 100}), expected[i]);
            if (expected[i] != 0 && !intersection(window, {i % 100, i / 100, 1, 1}).empty()) {
                wanted.push_back(i);
            }
        }
        std::vector<int> listed;
        const auto data = data_of(resources, grid);
        data->for_each_cell(window, TileOrder::right_down,
                            [&](std::uint32_t /*tile*/, int x, int y) { listed.push_back(y * 100 + x); });
        EXPECT_EQ(listed, wanted);
        EXPECT_EQ(data->count_tiles(window), wanted.size());
    }
}

TEST(TileGrids, RefuseCellsOutsideAndUnknownTilesAndChangeNothing) {
    const Resources resources;
    TileGrid grid(resources, {.size = {4, 3}});
    const std::uint32_t tile = grid.add_tile({});
    EXPECT_TRUE(fails_with([&] { grid.set({4, 0}, tile); }, {"4 x 3"}));
    EXPECT_TRUE(fails_with([&] { static_cast<void>(grid.get({0, -1})); }, {"4 x 3"}));
    EXPECT_TRUE(fails_with([&] { grid.set({INT_MAX, 0, 1, 1}, std::array{tile}); }, {"4 x 3"}));
    EXPECT_TRUE(fails_with([&] { grid.set({0, 0, 2, 1}, std::array{tile, 7U}); }, {"tile 7"}));
    EXPECT_TRUE(fails_with([&] { grid.set({0, 0, 2, 2}, std::array{tile}); }, {"4 tiles"}));
    EXPECT_TRUE(fails_with([&] { grid.replace_tile(2, {}); }, {"tile 2"}));
    EXPECT_TRUE(fails_with([&] { grid.replace_tile(TileGrid::none, {}); }, {"tile 0"}));
    EXPECT_TRUE(fails_with([&] { grid.add_tile({.slice = Slice{}}); }, {"slice"}));
    EXPECT_TRUE(fails_with([&] { grid.add_tile({.position = {std::numeric_limits<double>::infinity(), 0}}); },
                           {"position"}));
    EXPECT_EQ(grid.get({0, 0}), TileGrid::none);
    EXPECT_EQ(grid.add_tile({}), 2);
}

} // namespace
} // namespace diorama::test

#include "support/errors.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/tile_grid.hpp>

#include <array>
#include <limits>

namespace diorama::test {
namespace {

constexpr int largest = std::numeric_limits<int>::max();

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
    grid.set(64, 63, 1);
    EXPECT_EQ((std::array{copy.get(63, 63), copy.get(64, 63), copy.get(63, 64), copy.get(64, 64),
                          copy.get(129, 69)}),
              (std::array{1U, 2U, 0U, 1U, 0U}));
    EXPECT_EQ(grid.get(64, 63), 1);
}

TEST(TileGrids, RefuseBadSizesAndOnesPastTheLimit) {
    const Resources resources;
    EXPECT_EQ(TileGrid(resources, {.size = {1 << 14, 1 << 14}}).get(16383, 16383), TileGrid::none);
    EXPECT_TRUE(
        fails_with([&] { TileGrid(resources, {.size = {1 << 14, (1 << 14) + 1}}); }, {"limit", "268435456"}));
    EXPECT_TRUE(fails_with([&] { TileGrid(resources, {.size = {largest, largest}}); }, {"limit"}));
    EXPECT_TRUE(fails_with([&] { TileGrid(resources, {.size = {-1, -1}}); }, {"size"}));
    EXPECT_TRUE(
        fails_with([&] { TileGrid(resources, {.size = {1, 1}, .cell_size = {0, 1}}); }, {"cell_size"}));
}

TEST(TileGrids, RefuseCellsOutsideAndUnknownTilesAndChangeNothing) {
    const Resources resources;
    TileGrid grid(resources, {.size = {4, 3}});
    const std::uint32_t tile = grid.add_tile({});
    EXPECT_TRUE(fails_with([&] { grid.set(4, 0, tile); }, {"4 x 3"}));
    EXPECT_TRUE(fails_with([&] { static_cast<void>(grid.get(0, -1)); }, {"4 x 3"}));
    EXPECT_TRUE(fails_with([&] { grid.set({largest, 0, 1, 1}, std::array{tile}); }, {"4 x 3"}));
    EXPECT_TRUE(fails_with([&] { grid.set({0, 0, 2, 1}, std::array{tile, 7U}); }, {"tile 7"}));
    EXPECT_TRUE(fails_with([&] { grid.set({0, 0, 2, 2}, std::array{tile}); }, {"4 tiles"}));
    EXPECT_TRUE(fails_with([&] { grid.replace_tile(2, {}); }, {"tile 2"}));
    EXPECT_TRUE(fails_with([&] { grid.replace_tile(TileGrid::none, {}); }, {"tile 0"}));
    EXPECT_TRUE(fails_with([&] { grid.add_tile({.slice = Slice{}}); }, {"slice"}));
    EXPECT_TRUE(fails_with([&] { grid.add_tile({.position = {std::numeric_limits<double>::infinity(), 0}}); },
                           {"position"}));
    EXPECT_EQ(grid.get(0, 0), TileGrid::none);
    EXPECT_EQ(grid.add_tile({}), 2);
}

} // namespace
} // namespace diorama::test

#include "support/numbered.hpp"
#include "vulkan/shim.hpp"

#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/tile_grid.hpp>

namespace diorama::test {

using namespace internal;

namespace {

constexpr std::size_t block_bytes = std::size_t{64} * 64 * 4;

class Retained : public ::testing::Test {
protected:
    Retained() { shim.start(); }

    /// The filled cells are empty or hold one of four tiles of that size.
    TileGrid grid(const TileGridOptions& options, Vec2 tile_size, const PixelRect& filled) {
        TileGrid result(resources, options);
        for (int i = 0; i < 4; ++i) {
            result.add_tile({.texture = texture,
                             .frame = PixelRect{i * 4, i * 4, 4, 4},
                             .size = tile_size,
                             .pivot = {0, 0}});
        }
        for (int y = filled.y; y < filled.bottom(); ++y) {
            for (int x = filled.x; x < filled.right(); ++x) {
                result.set({x, y}, (x + 3 * y) % 5);
            }
        }
        return result;
    }

    [[nodiscard]] std::vector<Sprite> sprites(int count) const {
        std::vector<Sprite> result;
        result.reserve(count);
        for (int i = 0; i < count; ++i) {
            result.push_back({.texture = texture,
                              .frame = PixelRect{i % 13, i % 11, 2, 2},
                              .position = {i * 7 % 64, i * 5 / 64 % 48}});
        }
        return result;
    }

    template <class Thing>
    plan::Traffic show(const Thing& thing, Vec2 camera = {32, 24}, double zoom = 1) {
        frame.clear();
        frame.set_camera({.position = camera, .zoom = zoom});
        frame.draw(thing);
        shim.draw(frame);
        return shim.backend().traffic();
    }

    ::testing::AssertionResult matches(Tolerance tolerance = {}) {
        return same_picture(shim.read(frame.output().drawn().size()), reference(frame), tolerance);
    }

    Resources resources;
    TextureId texture = resources.add_texture(numbered({16, 16}), Filter::nearest);
    Frame frame{resources, {.size = {64, 48}}};
    Shim shim;
};

TEST_F(Retained, MapUploadsOnlyTheBlocksThatComeIntoView) {
    TileGrid map = grid({.size = {16384, 16384}, .cell_size = {4, 4}}, {4, 4}, {6400, 6400, 192, 64});
    const Vec2 first_block = Vec2(6432, 6432) * 4;
    EXPECT_LT(show(map, first_block).uploaded_bytes, 2 * block_bytes);
    EXPECT_EQ(show(map, first_block + Vec2(9.3, 2)).uploaded_bytes, 0);
    EXPECT_EQ(show(map, first_block + Vec2(128, 0)).uploaded_bytes, block_bytes);
    EXPECT_TRUE(matches());
    EXPECT_LT(show(map, first_block).streamed_bytes, 100);

    const int buffers = shim.live("Buffer");
    for (std::uint32_t tile = 1; tile < 5; ++tile) {
        map.set({6432, 6432}, (map.get({6432, 6432}) + 1) % 5);
        EXPECT_EQ(show(map, first_block).uploaded_bytes, block_bytes);
        EXPECT_TRUE(matches());
    }
    EXPECT_LE(shim.live("Buffer"), buffers + 1);
}

TEST_F(Retained, TilesOverlapInTheirOrderAcrossBlocks) {
    for (const TileOrder order :
         {TileOrder::right_down, TileOrder::right_up, TileOrder::left_down, TileOrder::left_up}) {
        for (const Vec2 tile_size : {Vec2(8, 8), Vec2(4, 12), Vec2(12, 4)}) {
            show(grid({.size = {128, 128}, .cell_size = {4, 4}, .order = order}, tile_size, {52, 52, 24, 24}),
                 {256, 256});
            EXPECT_TRUE(matches());
        }
    }
}

TEST_F(Retained, TilesMatchTheReferenceInACornerOfTheLargestOutput) {
    constexpr int side = 1 << 20;
    frame.set_output({.size = {side, side}, .region = PixelRect{side - 64, side - 48, 64, 48}});
    const TileGrid map = grid({.size = {64, 64}, .cell_size = {4, 4}}, {4, 4}, {0, 0, 64, 64});
    EXPECT_LT(show(map, Vec2(100.3, 100.7) - Vec2(side, side) / 2 / 1.37, 1.37).streamed_bytes, 100);
    EXPECT_TRUE(matches());
}

TEST_F(Retained, ChunkStreamsFourBytesASpriteAndIsFreedWithItsOwner) {
    show(sprites(1));
    shim.backend().finish();
    show(sprites(1));
    const int buffers = shim.live("Buffer");
    {
        const SpriteChunk chunk(resources, sprites(20'000));
        EXPECT_GT(show(chunk).uploaded_bytes, 20'000);
        const plan::Traffic second = show(chunk);
        EXPECT_EQ(second.uploaded_bytes, 0);
        EXPECT_LT(second.streamed_bytes, 20'000 * 4 + 100);
        EXPECT_TRUE(matches());
    }
    const int with_chunk = shim.live("Buffer");
    EXPECT_GT(with_chunk, buffers);
    show(sprites(1));
    shim.backend().finish();
    EXPECT_EQ(shim.live("Buffer"), with_chunk - 1);
}

TEST_F(Retained, ChunkShowsTexelsPaintedWhereItsTextureWasClear) {
    Image dot({8, 8});
    dot(4, 4) = number_at(1, 1);
    texture = resources.add_texture(dot);
    const SpriteChunk chunk(resources, std::array{Sprite{.texture = texture, .position = {32, 24}}});
    show(chunk);
    EXPECT_TRUE(matches());
    resources.update_texture(texture, numbered({8, 8}));
    show(chunk);
    EXPECT_TRUE(matches());
}

TEST_F(Retained, MeshIsUploadedOnceAndDrawnRightAtAnyZoom) {
    const std::array<Vertex, 3> corners{{{{0, 0}, {0, 0}}, {{90, 7}, {1, 0}}, {{5, 70}, {0, 1}}}};
    const Mesh mesh({.vertices = corners, .texture = texture});
    show(mesh);
    for (const double zoom : {1.0, 7.3, 1e6}) {
        EXPECT_EQ(show(mesh, {45, 3.5}, zoom).uploaded_bytes, 0);
        EXPECT_TRUE(matches({.outliers = 0.005}));
    }
}

TEST_F(Retained, StreamedSpritesTakeFortyBytesEachAndKeepTheirOrderAcrossBlocks) {
    std::vector<Sprite> kinds = sprites(64);
    kinds.back().order = 1; // It is not used, and keeps them from being a crowd.
    std::vector<Instance> copies(120'000);
    for (std::size_t i = 0; i < copies.size(); ++i) {
        copies[i] = {.kind = static_cast<std::uint32_t>(i % 61), .position = {0, i * 44 / copies.size()}};
    }
    frame.draw(kinds, copies);
    shim.draw(frame);
    EXPECT_NEAR(static_cast<double>(shim.backend().traffic().streamed_bytes) / 120'000, 40, 0.5);
    EXPECT_TRUE(matches());
}

TEST_F(Retained, SteadyFramesMakeNoVulkanObjectAndAreTimed) {
    const TileGrid map = grid({.size = {64, 64}, .cell_size = {4, 4}}, {4, 4}, {0, 0, 64, 64});
    const auto made = [&] {
        int total = 0;
        for (const auto& [name, count] : shim.calls) {
            total += name.starts_with("vkCreate") || name == "vkAllocateMemory" ? count : 0;
        }
        return total;
    };
    show(map);
    show(map);
    const int before = made();
    for (int i = 0; i < 100; ++i) {
        show(map, {32 + i * 0.37, 24});
    }
    EXPECT_EQ(made(), before);
    EXPECT_GT(shim.backend().traffic().gpu_ms, 0);
}

} // namespace
} // namespace diorama::test

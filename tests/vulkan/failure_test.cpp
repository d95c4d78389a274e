#include "support/errors.hpp"
#include "support/numbered.hpp"
#include "vulkan/shim.hpp"

#include <diorama/draw/sprite_chunk.hpp>

namespace diorama::test {
namespace {

/// A frame that needs something of everything: pages, a lone texture, a chunk and a stencil.
class Failure : public ::testing::Test {
protected:
    Failure() {
        const TextureId small = resources.add_texture(numbered({8, 8}));
        const TextureId large = resources.add_texture(numbered({1030, 4}));
        frame.add_mask({.size = Vec2(12, 12), .pivot = {0, 0}, .order = -1});
        frame.draw({.texture = large, .pivot = {0, 0}, .masked = Masked::inside});
        frame.draw(SpriteChunk(resources, std::array{Sprite{.texture = small, .position = {10, 10}}}));
        expected = reference(frame);
    }

    Resources resources;
    Frame frame{resources, {.size = {16, 16}}};
    Image expected;
    Shim shim;
};

TEST_F(Failure, OfAnyOneCallForLackOfMemoryIsAnErrorAndTheNextFrameIsRight) {
    shim.start();
    int errors = 0;
    for (int spared = 0; shim.calls_until_failure < 0; ++spared) {
        SCOPED_TRACE(spared);
        shim.failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;
        shim.calls_until_failure = spared;
        try {
            // A failed allocation may be made good from another kind of memory.
            EXPECT_EQ(shim.render(frame), expected);
        } catch (const Error& error) {
            ++errors;
            EXPECT_NE(error.cause().find("ran out of memory"), std::string::npos) << error.what();
            EXPECT_EQ(shim.calls["vkAllocateMemory"], shim.calls["vkFreeMemory"]);
            EXPECT_EQ(shim.render(frame), expected);
        }
        // Another failure puts the backend back where it started.
        const int left = std::exchange(shim.calls_until_failure, 0);
        EXPECT_TRUE(fails_with([&] { shim.draw(frame); }, {"ran out of memory"}));
        shim.calls_until_failure = left;
    }
    shim.calls_until_failure = -1;
    EXPECT_GT(errors, 40);
}

TEST_F(Failure, WhileStartingIsAnErrorAndLeavesNothingBehind) {
    shim.failure = VK_ERROR_OUT_OF_HOST_MEMORY;
    for (const int spared : {0, 3, 6}) {
        shim.calls_until_failure = spared;
        EXPECT_TRUE(fails_with([&] { shim.start(); }, {"driver ran out of memory"}));
    }
}

TEST_F(Failure, OfTheDeviceIsAnErrorFromThenOn) {
    shim.start();
    shim.draw(frame);
    shim.failure = VK_ERROR_DEVICE_LOST;
    shim.calls_until_failure = 0;
    EXPECT_TRUE(fails_with([&] { shim.backend().finish(); }, {"device was lost", "new Renderer"}));
    EXPECT_TRUE(fails_with([&] { shim.draw(frame); }, {"device was lost"}));
    EXPECT_TRUE(fails_with([&] { (void)shim.read({16, 16}); }, {"device was lost"}));
    shim.stop();
    shim.start();
    EXPECT_EQ(shim.render(frame), expected);
}

TEST_F(Failure, LeavesNoPictureToRead) {
    shim.start();
    shim.draw(frame);
    shim.failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    shim.calls_until_failure = 0;
    EXPECT_THROW(shim.draw(frame), Error);
    EXPECT_TRUE(fails_with([&] { (void)shim.read({16, 16}); }, {"no picture to read"}));
}

} // namespace
} // namespace diorama::test

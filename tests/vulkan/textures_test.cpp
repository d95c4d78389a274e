#include "support/numbered.hpp"
#include "vulkan/shim.hpp"

namespace diorama::test {
namespace {

class Uploads : public ::testing::Test {
protected:
    Uploads() { shim.start(); }

    /// Draws each texture's last texel as one pixel of a row, and returns the bytes that were uploaded.
    std::size_t show(std::span<const TextureId> textures) {
        frame.clear();
        frame.set_output({.size = {static_cast<int>(textures.size()), 1}});
        for (std::size_t i = 0; i < textures.size(); ++i) {
            const auto [width, height] = resources.size(textures[i]);
            frame.draw({.texture = textures[i],
                        .frame = PixelRect{width - 1, height - 1, 1, 1},
                        .position = {i, 0},
                        .pivot = {0, 0}});
        }
        shim.draw(frame);
        return shim.backend().traffic().uploaded_bytes;
    }

    std::size_t show(TextureId texture) { return show({&texture, 1}); }
    Image shown() { return shim.read(frame.output().size); }
    TextureId add(Size size, int number) {
        return resources.add_texture(Image(size, number_at(number % 32, number / 32)));
    }

    Resources resources;
    Frame frame{resources};
    Shim shim;
};

TEST_F(Uploads, SendATextureOnceAndThenOnlyWhatChanges) {
    show(add({1, 1}, 0));
    for (const Size size : {Size{40, 30}, Size{1500, 30}}) {
        const TextureId texture = add(size, 1);
        EXPECT_EQ(show(texture), size.area() * 4);
        EXPECT_EQ(show(texture), 0);
        for (int edit = 2; edit < 6; ++edit) {
            resources.update_texture(texture, Image({3, 2}, number_at(edit, 0)), size.width - 3,
                                     size.height - 2);
            EXPECT_EQ(show(texture), 3 * 2 * 4);
            EXPECT_EQ(shown()(0, 0), number_at(edit, 0));
        }
    }
}

TEST_F(Uploads, GoBackWhenAnOlderFrameIsDrawnAgain) {
    const TextureId texture = add({1, 1}, 1);
    Frame older(resources, {.size = {1, 1}});
    older.draw({.texture = texture, .pivot = {0, 0}});
    resources.update_texture(texture, Image({1, 1}, number_at(2, 0)));
    show(texture);
    EXPECT_EQ(shown()(0, 0), number_at(2, 0));
    EXPECT_EQ(shim.render(older)(0, 0), number_at(1, 0));
}

TEST_F(Uploads, SurviveThePagesGrowingWithoutBeingSentAgain) {
    std::vector<TextureId> textures{add({1, 1}, 0)};
    show(textures);
    for (int i = 1; i < 14; ++i) {
        const Size size = i < 5 ? Size{20 << i, 9 << i} : Size{1024, 1024};
        textures.push_back(add(size, i));
        EXPECT_EQ(show(textures), size.area() * 4);
    }
    const Image row = shown();
    for (int i = 0; i < row.width(); ++i) {
        EXPECT_EQ(row(i, 0), number_at(i, 0));
    }
}

TEST_F(Uploads, OfAThousandTexturesTakeAFewAllocationsAndOneCall) {
    std::vector<TextureId> textures;
    textures.reserve(1024);
    for (int i = 0; i < 1024; ++i) {
        textures.push_back(add({1 + i % 23, 1 + i % 17}, i));
    }
    show(textures);
    EXPECT_EQ(shim.calls["vkCmdPushConstants"], 1);
    EXPECT_LE(shim.calls["vkAllocateMemory"], 4);
    const Image row = shown();
    for (int i = 0; i < 1024; ++i) {
        ASSERT_EQ(row(i, 0), number_at(i % 32, i / 32));
    }
}

TEST_F(Uploads, OfATextureLargerThanAStagingBlockArriveWhole) {
    const Image texels = numbered({4099, 300});
    frame.set_output({.size = texels.size()});
    frame.draw({.texture = resources.add_texture(texels), .pivot = {0, 0}});
    EXPECT_TRUE(shim.render(frame) == texels);
}

TEST_F(Uploads, ReuseTheRoomOfDestroyedTextures) {
    int images_made = 0;
    for (int round = 0; round < 12; ++round) {
        const TextureId texture = add({1000, 1000 - round * 30}, round);
        show(texture);
        EXPECT_EQ(shown()(0, 0), number_at(round, 0));
        frame.clear();
        resources.destroy(texture);
        images_made = round == 0 ? shim.calls["vkCreateImage"] : images_made;
    }
    EXPECT_EQ(shim.calls["vkCreateImage"], images_made);
}

TEST_F(Uploads, OfALargeTextureAreFreedWithItWhileItIsStillBeingDrawn) {
    const TextureId small = add({1, 1}, 0);
    show(small);
    const int images = shim.live("Image");
    const TextureId large = add({2000, 8}, 1);
    show(large);
    EXPECT_EQ(shim.live("Image"), images + 1);
    resources.destroy(large);
    show(small);
    shim.backend().finish();
    EXPECT_EQ(shim.live("Image"), images);
}

TEST_F(Uploads, DoNotWaitForTheFrameBefore) {
    show(add({64, 64}, 0));
    show(add({1500, 64}, 1));
    EXPECT_EQ(shim.calls["vkWaitForFences"] + shim.calls["vkDeviceWaitIdle"], 0);
}

} // namespace
} // namespace diorama::test

#include "support/numbered.hpp"
#include "vulkan/shim.hpp"

#include <diorama/draw/sprite_chunk.hpp>

#include <random>

// The backend skips clear and hidden pixels, and moves some quads to whole pixels. None of it may show.
namespace diorama::test {
namespace {

class Shortcuts : public ::testing::Test {
protected:
    int below(int limit) { return static_cast<int>(random() % limit); }

    template <class Value>
    Value among(std::initializer_list<Value> values) {
        return values.begin()[below(static_cast<int>(values.size()))];
    }

    /// Clear outside `ink`.
    static Image inked(Size size, const PixelRect& ink) {
        Image image(size);
        for (int y = ink.y; y < ink.bottom(); ++y) {
            for (int x = ink.x; x < ink.right(); ++x) {
                image(x, y) = number_at(x * 5, y * 5);
            }
        }
        return image;
    }

    std::mt19937 random{7};
    Resources resources;
    Renderer renderer{options_for(Painter::vulkan)};
};

TEST_F(Shortcuts, LeaveUprightSpritesAtWholeScalesExact) {
    for (int round = 0; round < 200; ++round) {
        const PixelRect ink{below(3), below(3), 1 + below(4), 1 + below(3)};
        const Sprite sprite{.texture = resources.add_texture(inked({6, 5}, ink), Filter::nearest),
                            .position =
                                Vec2(16, 16) + Vec2(among({0, 1, 128, 129, 255}), among({0, 127, 128})) / 256,
                            .rotation = degrees(90 * below(4)),
                            .scale = among({Vec2(1, 1), Vec2(3, 3), Vec2(-2, 2), Vec2(2, 3)}),
                            .flip_x = below(2) == 0};
        Frame frame(resources, {.size = {32, 32}}, {.y_up = below(2) == 0});
        if (round % 2 == 0) {
            frame.draw(sprite);
        } else {
            frame.draw(SpriteChunk(resources, {&sprite, 1}));
        }
        ASSERT_TRUE(same_picture(renderer.render(frame), reference(frame))) << round;
    }
}

TEST_F(Shortcuts, KeepAHugeTexelInItsFrameAtTheFarEndOfALargeTexture) {
    constexpr Pixel green{0, 255, 0, 255};
    constexpr int width = 16'001;
    Image strip({width, 1}, {255, 0, 255, 255});
    for (int x = width - 40; x < width; x += 2) {
        strip(x, 0) = green;
    }
    const TextureId texture = resources.add_texture(strip, Filter::nearest);
    for (int round = 0; round < 80; ++round) {
        const int side = round % 4 < 2 ? 64 : 2000;
        const Sprite sprite{.texture = texture,
                            .frame = PixelRect{width - 40 + round / 4 * 2, 0, 1, 1},
                            .size = Vec2(side, side),
                            .pivot = {0, 0}};
        Frame frame(resources, {.size = {side, 1}});
        if (round % 2 == 0) {
            frame.draw(sprite);
        } else {
            const Sprite small{.texture = texture, .frame = sprite.frame, .pivot = {0, 0}};
            frame.draw(SpriteChunk(resources, {&small, 1}), Transform{.scale = Vec2(side, side) / 2});
            frame.set_output({.size = {side / 2, 1}});
        }
        ASSERT_TRUE(same_picture(renderer.render(frame), Image(frame.output().size, green))) << round;
    }
}

TEST_F(Shortcuts, KeepTheSoftRimOfATrimmedSpriteAndNothingOfItsNeighbours) {
    Image sheet({18, 18}, {255, 0, 255, 255});
    const Image cell = inked({6, 6}, {1, 1, 4, 4});
    for (int i = 0; i < 36; ++i) {
        sheet(6 + i % 6, 6 + i / 6) = cell(i % 6, i / 6);
    }
    const TextureId texture = resources.add_texture(sheet, Filter::linear);
    for (int round = 0; round < 50; ++round) {
        const double scale = 0.6 + below(100) / 20.0;
        Frame frame(resources, {.size = {48, 48}});
        frame.draw({.texture = texture,
                    .frame = PixelRect{6, 6, 6, 6},
                    .position = {24 + below(100) / 100.0, 24},
                    .rotation = degrees(below(360)),
                    .scale = {scale, scale}});
        ASSERT_TRUE(same_picture(renderer.render(frame), reference(frame), {.levels = 2})) << round;
    }
}

TEST_F(Shortcuts, LeaveNoSeamBetweenKeptAndStreamedSprites) {
    constexpr double far = 1e9;
    std::array<std::vector<Sprite>, 2> squares;
    for (int i = 0; i < 24 * 24; ++i) {
        squares[(i + i / 24) % 2].push_back({.position = Vec2(i % 24 - 12, i / 24 - 12) * 7 + Vec2(far, -far),
                                             .size = Vec2(7, 7),
                                             .color = {1, 1, 1, 0.5}});
    }
    const SpriteChunk chunk(resources, squares[0]);
    for (int round = 0; round < 100; ++round) {
        Frame frame(resources, {.size = {64, 64}});
        frame.set_camera({.position = Vec2(far, -far) + Vec2(below(1000), below(1000)) / 137,
                          .rotation = degrees(round % 2 * below(360)),
                          .zoom = 0.7 + below(300) / 100.0});
        frame.draw(chunk);
        frame.draw(squares[1]);
        ASSERT_TRUE(same_picture(renderer.render(frame), Image({64, 64}, {255, 255, 255, 128}))) << round;
    }
}

TEST_F(Shortcuts, PasteAllThatShowsOfEachPixelArtSheet) {
    constexpr Size view{24, 20};
    for (int round = 0; round < 60; ++round) {
        const double scale = among({3.0, 2.5, 4.0});
        Frame frame(resources,
                    {.size = {static_cast<int>(view.width * scale), static_cast<int>(view.height * scale)}},
                    {.size = view.vec(), .pixel_art = true});
        frame.set_camera({.position = view.vec() / 2 + Vec2(below(90), below(40) - 20) / 13});
        for (int layer = 0; layer < 4; ++layer) {
            // A band of solid rows, and now and then a hole in it or a gap between its two copies.
            const int top = among({0, below(15)});
            Image band = inked(view, {0, top, view.width, among({view.height - top, 1 + below(5)})});
            band(below(view.width), below(view.height)) = among({Pixel(), Pixel{9, 9, 9, 100}});
            const TextureId texture =
                resources.add_texture(band, Sampler(Filter::nearest, among({Wrap::clamp, Wrap::repeat})));
            const Color color{1, 1 - layer / 4.0, 1, among({1.0, 1.0, 1.0, 0.5})};
            for (const int x : {-4, among({20, 20, 20, 21})}) {
                frame.draw({.texture = texture,
                            .position = {x, 0},
                            .pivot = {0, 0},
                            .flip_y = round % 3 == 0,
                            .uv_offset = {0, round % 5 == 0 ? 0.25 : 0},
                            .color = color,
                            .layer = layer,
                            .parallax = {layer * 0.3, layer * 0.3}});
            }
        }
        ASSERT_TRUE(same_picture(renderer.render(frame), reference(frame), {.levels = scale == 2.5 ? 3 : 1}))
            << round;
    }
}

} // namespace
} // namespace diorama::test

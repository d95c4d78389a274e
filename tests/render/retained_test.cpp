#include "stage.hpp"

#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/tile_grid.hpp>

namespace diorama::test {
namespace {

/// Bulk and retained draws must give the picture of the same sprites drawn singly. Positions are in eighths
/// and angles are right, so that both ways of working them out are exact.
class InBulk : public Stage {
protected:
    using Draws = std::function<void()>;

    ::testing::AssertionResult draws_the_same(const Draws& bulk, const Draws& singly) {
        frame.clear();
        singly();
        const Image expected = render(frame);
        if (expected == Image(expected.size())) {
            return ::testing::AssertionFailure() << "nothing is in view, so the test shows nothing";
        }
        frame.clear();
        bulk();
        return same_picture(render(frame), expected, but_for_edges());
    }

    Vec2 place(int reach) {
        return Vec2{dice.whole(-8 * reach, 8 * reach), dice.whole(-8 * reach, 8 * reach)} / 8;
    }

    Sprite random_sprite(int reach) {
        return {.texture = dice.among(textures),
                .position = {place(reach), static_cast<double>(dice.whole(0, 2))},
                .rotation = degrees(dice.among({0, 0, 90, 180})),
                .scale = dice.among({Vec2(1, 1), Vec2(1, 1), Vec2(2, -1)}),
                .pivot = dice.among({Vec2(0.5, 0.5), Vec2(0, 1), Vec2(-2, 3)}),
                .flip_x = dice.one_in(3),
                .slice = dice.one_in(6) ? std::optional(Slice{2, 2, 2, 2}) : std::nullopt,
                .layer = layer::entities + dice.among({0, 0, 0, 1}),
                .order = dice.among<std::int16_t>({0, 0, 0, -1}),
                .material = dice.among({Blend::alpha, Blend::alpha, Blend::opaque}),
                .parallax = dice.among({Vec2(1, 1), Vec2(1, 1), Vec2(1, 1), Vec2(0.5, 0.25)}),
                .sort_offset = dice.among({Vec2(), Vec2(0, 6)})};
    }

    std::vector<Sprite> random_sprites(int count, int reach) {
        std::vector<Sprite> sprites(count);
        std::generate(sprites.begin(), sprites.end(), [&] { return random_sprite(reach); });
        return sprites;
    }

    void vary(int round) {
        frame.set_view({.y_up = round % 3 == 2});
        frame.layers()[layer::entities].sort = flat_sorts[round % 4];
        frame.set_camera({.position = place(40),
                          .rotation = degrees(dice.among({0, 0, 90})),
                          .zoom = dice.among({1.0, 1.0, 2.0, 0.5})});
    }

    Dice dice{11};
    std::vector<TextureId> textures{add(blob({16, 16})), add(confetti({8, 12}), Filter::linear),
                                    add(lace({10, 6}))};
    Frame frame{resources, {.size = {80, 72}}};
};
DIORAMA_ON_EVERY_BACKEND(InBulk);

TEST_P(InBulk, InstancesPlaceTheirKindsAsParentsDoAndMultiplyTheirColours) {
    for (int round = 0; round < 12; ++round) {
        vary(round);
        const std::vector<Sprite> kinds = random_sprites(5, round % 2 * 4);
        std::vector<Instance> instances(150);
        for (Instance& instance : instances) {
            instance = {.kind = static_cast<std::uint32_t>(dice.whole(0, 4)),
                        .position = {place(80), static_cast<double>(dice.whole(0, 2))},
                        .rotation = degrees(dice.among({0, 0, 270})),
                        .scale = dice.among({Vec2(1, 1), Vec2(-1, 2)}),
                        .color = dice.among({colors::white, dice.color()})};
        }
        const Draws singly = [&] {
            for (const Instance& instance : instances) {
                Sprite sprite = kinds[instance.kind];
                sprite.color = instance.color;
                frame.draw(sprite, Transform{instance.position, instance.rotation, instance.scale});
            }
        };
        EXPECT_TRUE(draws_the_same([&] { frame.draw(kinds, instances); }, singly)) << round;
        EXPECT_TRUE(draws_the_same([&] { frame.draw(SpriteChunk(resources, kinds, instances)); }, singly))
            << round;
    }
}

TEST_P(InBulk, AnInstancesColourMultipliesItsKinds) {
    const std::array kinds{block({0, 0, 80, 72}, {255, 51, 255, 255})};
    frame.draw(kinds, std::array{Instance{.color = {0.4, 1, 0}}});
    EXPECT_TRUE(same_picture(render(frame), Image({80, 72}, {102, 51, 0, 255}), within()));
}

TEST_P(InBulk, AChunksSpritesSortAmongOtherDrawsWhereverItIsPlaced) {
    const std::vector<Sprite> kept = random_sprites(1200, 150);
    const SpriteChunk chunk(resources, kept);
    for (int round = 0; round < 16; ++round) {
        vary(round);
        const std::vector<Sprite> before = random_sprites(round < 4 ? 0 : 20, 50);
        const std::vector<Sprite> after = random_sprites(round < 4 ? 0 : 20, 50);
        const Transform where{
            {place(30), 1}, degrees(dice.among({0, 0, 90})), dice.among({Vec2(1, 1), Vec2(-1, 2)})};
        const auto between = [&](const Draws& middle) {
            return [&, middle] {
                frame.draw(before);
                middle();
                frame.draw(after);
            };
        };
        const Draws singly = [&] {
            for (const Sprite& sprite : kept) {
                frame.draw(sprite, where);
            }
        };
        EXPECT_TRUE(draws_the_same(between([&] { frame.draw(chunk, where); }), between(singly))) << round;
    }
}

TEST_P(InBulk, AChunkShowsLaterUpdatesOfItsTexturesAndMayBeDrawnTwice) {
    const TextureId texture = add(sketch({"r"}));
    const SpriteChunk chunk(resources, std::array{Sprite{.texture = texture, .pivot = {0, 0}}});
    frame.set_output({.size = {3, 1}});
    frame.draw(chunk);
    EXPECT_TRUE(same_picture(render(frame), sketch({"r.."})));
    resources.update_texture(texture, sketch({"g"}));
    frame.clear();
    frame.draw(chunk);
    frame.draw(chunk, Transform{.position = {2, 0}});
    frame.draw(SpriteChunk(resources, {}));
    EXPECT_TRUE(same_picture(render(frame), sketch({"g.g"})));
}

class Grids : public InBulk {
protected:
    static constexpr Size cells{70, 67};

    TileGrid random_grid(TileOrder order) {
        TileGrid grid(resources, {cells, {4, 3}, order});
        for (const Sprite& tile : tiles) {
            grid.add_tile(tile);
        }
        std::vector<std::uint32_t> contents(cells.area());
        std::generate(contents.begin(), contents.end(), [&] { return dice.among({0, 0, 0, 1, 1, 1, 2, 3}); });
        grid.set({0, 0, cells.width, cells.height}, contents);
        return grid;
    }

    /// Each tile as a sprite that sorts by its cell's bottom edge, in the grid's order.
    void draw_singly(const TileGrid& grid, Vec2 corner, Style style) {
        const TileOrder order = grid.options().order;
        const double down = frame.view().y_up ? -1 : 1;
        for (int i = 0; i < cells.area(); ++i) {
            const bool leftward = order == TileOrder::left_down || order == TileOrder::left_up;
            const bool upward = order == TileOrder::right_up || order == TileOrder::left_up;
            const int x = leftward ? cells.width - 1 - i % cells.width : i % cells.width;
            const int y = upward ? cells.height - 1 - i / cells.width : i / cells.width;
            if (const std::uint32_t tile = grid.get({x, y}); tile != TileGrid::none) {
                Sprite sprite = tiles[tile - 1];
                style.color = sprite.color;
                style.sort_offset = {0, (3 - sprite.position.y) * down};
                sprite.position = corner + (Vec2(4 * x, 3 * y) + sprite.position.xy()) * Vec2(1, down);
                sprite.pivot.y = down < 0 ? 1 - sprite.pivot.y : sprite.pivot.y;
                frame.draw(styled(sprite, style));
            }
        }
    }

    std::vector<Sprite> tiles{
        {.texture = textures[1], .frame = PixelRect{1, 1, 4, 3}, .pivot = {0, 0}},
        {.texture = textures[0], .position = {0, 3}, .pivot = {0, 1}, .flip_y = true},
        {.texture = textures[2], .position = {-5, 2}, .color = Color::rgba(0xff8040c0)}};
};
DIORAMA_ON_EVERY_BACKEND(Grids);

TEST_P(Grids, GiveThePictureOfTheirTilesInEachOrderWithOverhangsFromOutOfView) {
    for (int round = 0; round < 8; ++round) {
        vary(round);
        frame.layers()[layer::entities].sort = Sort::z;
        const TileGrid grid = random_grid(static_cast<TileOrder>(round % 4));
        const Vec2 corner(-240, frame.view().y_up ? 180 : -180);
        EXPECT_TRUE(draws_the_same([&] { frame.draw(grid, Transform{corner}, {}); },
                                   [&] { draw_singly(grid, corner, {}); }))
            << round;
    }
}

TEST_P(Grids, TilesSortAmongSpritesByTheirCellsBottomEdge) {
    const TileGrid grid = random_grid(TileOrder::right_down);
    for (int round = 0; round < 6; ++round) {
        vary(round);
        frame.layers()[layer::entities].sort = round % 2 == 0 ? Sort::y : Sort::top_down;
        const std::vector<Sprite> walkers = random_sprites(80, 60);
        const Vec2 corner(-140, frame.view().y_up ? 100 : -100);
        const Draws retained = [&] {
            frame.draw(walkers);
            frame.draw(grid, Transform{corner}, {});
        };
        const Draws singly = [&] {
            frame.draw(walkers);
            draw_singly(grid, corner, {});
        };
        EXPECT_TRUE(draws_the_same(retained, singly)) << round;
    }
}

TEST_P(Grids, EditsShowInLaterFramesAndNotInEarlierOnes) {
    TileGrid grid(resources, {{3, 1}, {1, 1}});
    const std::uint32_t first = grid.add_tile(block({0, 0, 1, 1}, red));
    grid.set({0, 0}, first);
    grid.set({1, 0}, first);
    Frame before(resources, {.size = {3, 1}});
    before.draw(grid);
    EXPECT_TRUE(same_picture(render(before), sketch({"rr."})));

    grid.set({0, 0}, TileGrid::none);
    grid.set({2, 0}, grid.add_tile(block({0, 0, 1, 1}, white)));
    grid.replace_tile(first, block({0, 0, 1, 1}, blue));
    Frame after(resources, {.size = {3, 1}});
    after.draw(grid, {}, {.color = color_of(magenta)});
    EXPECT_TRUE(same_picture(render(after), sketch({".bm"})));
    EXPECT_TRUE(same_picture(render(before), sketch({"rr."})));
}

} // namespace
} // namespace diorama::test

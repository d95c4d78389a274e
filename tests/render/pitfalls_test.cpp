#include "stage.hpp"

#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/tile_grid.hpp>
#include <diorama/render/pick.hpp>

#include <cmath>

// Faults that 2D renderers are known for. None may need a setting to avoid.
namespace diorama::test {
namespace {

using Pitfalls = Stage;
DIORAMA_ON_EVERY_BACKEND(Pitfalls);

/// A cell of one colour, tight among magenta.
Image tight_sheet(int side, Pixel cell) {
    return filled(Image({3 * side, 3 * side}, magenta), {side, side, side, side}, cell);
}

TEST_P(Pitfalls, TilesShowNoSeamsAtAnyZoomOrCameraPosition) {
    // Half clear, so that an overlap shows as well as a gap.
    const Pixel grass{0, 255, 0, 128};
    Dice dice(20);
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        const Sprite tile{.texture = add(tight_sheet(16, grass), filter),
                          .frame = PixelRect{16, 16, 16, 16},
                          .pivot = {0, 0}};
        TileGrid grid(resources, {.size = {80, 80}});
        grid.set({0, 0, 80, 80}, std::vector<std::uint32_t>(6400, grid.add_tile(tile)));
        std::vector<Instance> places(400);
        for (int i = 0; i < 400; ++i) {
            places[i].position = Vec2(54 + i % 20, 54 + i / 20) * 16;
        }
        const SpriteChunk chunk(resources, {&tile, 1}, places);
        Frame frame(resources, {.size = {70, 50}});
        for (int round = 0; round < 300; ++round) {
            const bool plain = round < 200;
            frame.set_camera({.position = Vec2(1024, 1024) + dice.point(-16, 16),
                              .rotation = degrees(plain || round % 2 == 0 ? 0 : dice.real(0, 360)),
                              .zoom = plain ? 1.37 : dice.real(0.4, 5)});
            frame.clear();
            if (round % 3 == 0) {
                frame.draw(grid);
            } else if (round % 3 == 1) {
                frame.draw(chunk);
            } else {
                frame.draw({&tile, 1}, places);
            }
            ASSERT_TRUE(same_picture(render(frame), Image({70, 50}, grass), within())) << round;
        }
    }
}

TEST_P(Pitfalls, TheNextFrameNeverBleedsIn) {
    Dice dice(21);
    for (int round = 0; round < 36; ++round) {
        const int side = dice.among({1, 2, 7, 16});
        const Sampler sampler(round % 4 == 3 ? Filter::nearest : Filter::linear,
                              static_cast<Wrap>(round % 3));
        const double scale = round < 12 ? 7.3 : dice.real(0.2, 9);
        const Sprite sprite{.texture = add(tight_sheet(side, green), sampler),
                            .frame = PixelRect{side, side, side, side},
                            .position = dice.point(-3, 3),
                            .rotation = degrees(dice.among({0.0, dice.real(0, 360), dice.real(0, 360)})),
                            .scale = {scale, scale},
                            .flip_x = dice.one_in(2),
                            .uv_scale = dice.among({Vec2(1, 1), Vec2(2.5, 2.5)})};
        const Camera camera{.projection = round % 5 == 4 ? Projection::perspective : Projection::orthographic,
                            .pitch = degrees(50)};
        const Image actual = draw({72, 72}, {sprite}, {}, camera);
        const Image expected =
            paint({72, 72}, [&](int x, int y) { return actual(x, y).a == 0 ? clear : green; });
        EXPECT_TRUE(same_picture(actual, expected, within())) << round;
    }
}

TEST_P(Pitfalls, TheColourOfClearTexelsMakesNoHalo) {
    const Image shape = blob({12, 12});
    for (const auto& [ink, hidden] : {std::pair(white, clear), {black, Pixel{255, 255, 255, 0}}}) {
        const Image disc = paint({12, 12}, [&](int x, int y) {
            return shape(x, y).a == 0 ? hidden : Pixel{ink.r, ink.g, ink.b, shape(x, y).a};
        });
        for (const double scale : {5.3, 1.0, 0.6}) {
            for (const double angle : {0, 17}) {
                const Sprite sprite{.texture = add(disc, Filter::linear),
                                    .position = {32.4, 31.7},
                                    .rotation = degrees(angle),
                                    .scale = {scale, scale}};
                EXPECT_TRUE(same_picture(draw({64, 64}, {sprite}, {.background = color_of(ink)}),
                                         Image({64, 64}, ink), within()))
                    << scale;
            }
        }
    }
}

TEST_P(Pitfalls, ASceneFarFromTheOriginDrawsTheSamePicture) {
    const TextureId texture = add(lace({8, 8}), Filter::linear);
    const auto show = [&](Vec2 away, Camera camera, bool pixel_art) {
        Frame frame(resources, {.size = {80, 60}}, {.size = {40, 30}, .pixel_art = pixel_art});
        frame.layers()[layer::entities].sort = Sort::y;
        frame.layers()[layer::decals] = {.parallax = {0.5, 0.25}, .parallax_origin = away};
        camera.position += away;
        frame.set_camera(camera);
        Dice dice(22);
        std::vector<Sprite> sprites(30);
        for (Sprite& sprite : sprites) {
            sprite = {.texture = texture,
                      .position = away + Vec2{dice.whole(-999, 999), dice.whole(-999, 999)} / 64,
                      .rotation = degrees(dice.among({0, 33})),
                      .layer = dice.among({layer::entities, layer::decals})};
        }
        frame.draw(std::span(sprites).first(15));
        frame.draw(SpriteChunk(resources, std::span(sprites).last(15)));
        TileGrid grid(resources, {{4, 4}, {8, 8}});
        grid.set({0, 0, 4, 4}, std::vector<std::uint32_t>(16, grid.add_tile({.texture = texture})));
        frame.draw(grid, Transform{away});
        frame.draw_line(away, away + Vec2(13, -9), 1.5, {.layer = layer::overlay});
        frame.draw_polygon_outline(std::array{away, away + Vec2(-9, 2), away + Vec2(-4, -11)}, 1,
                                   {.layer = layer::overlay});
        frame.draw(Mesh({std::array{Vertex{away}, Vertex{away + Vec2(7, 3)}, Vertex{away + Vec2(1, 9)}}}), {},
                   {.layer = layer::debug});
        return render(frame);
    };
    for (const Camera& camera :
         {Camera{.position = {0.375, 0.25}}, Camera{.rotation = degrees(20), .zoom = 1.37},
          Camera{.projection = Projection::perspective, .pitch = degrees(30)}}) {
        for (const bool pixel_art : {false, true}) {
            const Image home = show({}, camera, pixel_art);
            // A turned or zoomed world meets the grid of pixel art at another phase when it is moved.
            if (!pixel_art || camera.position != Vec2()) {
                EXPECT_TRUE(same_picture(show({1e9, -1e9}, camera, pixel_art), home, but_for_edges()))
                    << camera.zoom << ", " << pixel_art;
            }
        }
    }
}

TEST_P(Pitfalls, ASpriteWalksBehindATallTileAboveItsFootAndInFrontBelow) {
    TileGrid grid(resources, {.size = {3, 3}, .cell_size = {8, 8}});
    grid.set(
        {1, 1},
        grid.add_tile({.position = {0, 8}, .size = Vec2(8, 24), .pivot = {0, 1}, .color = color_of(green)}));
    for (const Sort sort : {Sort::y, Sort::top_down}) {
        for (const bool y_up : {false, true}) {
            for (const double feet : {11.0, 15.0, 15.99, 16.01, 17.0, 21.0}) {
                Frame frame(resources, {.size = {24, 24}}, {.y_up = y_up});
                frame.layers()[layer::entities].sort = sort;
                frame.draw({.position = {12, y_up ? 24 - feet : feet},
                            .size = Vec2(4, 12),
                            .pivot = {0.5, y_up ? 0 : 1},
                            .color = color_of(red)});
                frame.draw(grid, Transform{.position = {0, y_up ? 24 : 0}}, {});
                EXPECT_EQ(render(frame)(12, 10), feet < 16 ? green : red) << feet << ", y_up " << y_up;
            }
        }
    }
}

TEST_P(Pitfalls, PixelArtTexelsAreOfEqualWidthAtAnyScaleAndBlendOnlyAtTheirBorders) {
    const Sprite checker{.texture = resources.add_texture(
                             paint({20, 20}, [](int x, int y) { return (x + y) % 2 == 0 ? white : black; })),
                         .pivot = {0, 0}};
    for (const int side : {50, 22, 27, 73}) {
        const double scale = side / 20.0;
        // The share of a pixel's width that lies on even texels.
        const auto even = [&](int pixel) {
            const auto up_to = [&](double x) {
                return std::floor(x / scale / 2) * scale + std::min(std::fmod(x, 2 * scale), scale);
            };
            return up_to(pixel + 1 + 1e-9) - up_to(pixel + 1e-9);
        };
        const Image expected = paint({side, side}, [&](int x, int y) {
            const double level = 255 * (even(x) * even(y) + (1 - even(x)) * (1 - even(y)));
            return pixel_of({level, level, level, 255});
        });
        EXPECT_TRUE(same_picture(draw({side, side}, {checker}, {.size = {20, 20}, .pixel_art = true}),
                                 expected, within(1)))
            << scale;
    }
}

TEST_P(Pitfalls, AnyWindowSizeGivesExactBlocksThatPickingAgreesWith) {
    const Image image = confetti({9, 7});
    const TextureId texture = add(image);
    Dice dice(23);
    for (int round = 0; round < 24; ++round) {
        const Size size{dice.whole(10, 40) | 1, dice.whole(8, 36) + round % 2};
        const int scale = std::min(size.width / 9, size.height / 7);
        Frame frame(resources, {.size = size, .scale = 2},
                    {.size = {9, 7},
                     .scale = round % 3 == 0 ? ScaleMode::expand : ScaleMode::fit,
                     .integer = true,
                     .pixel_art = round % 4 < 2,
                     .background = colors::black});
        if (round >= 12) {
            frame.set_camera({.position = {4.5, 3.5}});
        }
        frame.set_tag(1);
        frame.draw({.texture = texture, .pivot = {0, 0}});
        const Image actual = render(frame);
        const PixelRect corner = extent_of(actual, image(0, 0));
        EXPECT_NEAR(corner.x, (size.width - 9 * scale) / 2.0, 0.5) << round;
        EXPECT_NEAR(corner.y, (size.height - 7 * scale) / 2.0, 0.5) << round;
        EXPECT_TRUE(same_picture(
            actual, pasted(Image(size, black), enlarged(image, scale), corner.x, corner.y), within()))
            << round;

        const Viewport viewport = frame.viewport();
        const Image picked = paint(size, [&](int x, int y) {
            const Vec2 world = *viewport.screen_to_world({x + 0.5, y + 0.5}) + Vec2(1e-9, 1e-9);
            EXPECT_EQ(pick(frame, {x, y}).size(), Rect(0, 0, 9, 7).contains(world) ? 1 : 0) << round;
            return Rect(0, 0, 9, 7).contains(world)
                       ? image(static_cast<int>(world.x), static_cast<int>(world.y))
                       : black;
        });
        ASSERT_TRUE(same_picture(picked, actual, within())) << round;
    }
}

TEST_P(Pitfalls, CharactersAtEqualKeysNeverInterleave) {
    for (const Sort sort : {Sort::y, Sort::z, Sort::top_down, Sort::isometric, Sort::depth}) {
        Frame frame(resources, {.size = {5, 3}});
        frame.layers()[layer::entities].sort = sort;
        for (const int left : {0, 2}) {
            frame.begin_group({}, {2, 3});
            for (std::int16_t part = 0; part < 3; ++part) {
                // The first character's parts have the higher orders, and would win outside a group.
                frame.draw(block({left, part, 3, 3 - part},
                                 left == 0 ? red : std::array{green, blue, white}[part],
                                 {.order = static_cast<std::int16_t>(part - 5 * left)}));
            }
            frame.end_group();
        }
        EXPECT_TRUE(same_picture(render(frame), sketch({"rrggg", "rrbbb", "rrwww"})))
            << static_cast<int>(sort);
    }
}

TEST_P(Pitfalls, ParallaxDoesNotSlideWhenZooming) {
    const Vec2 eye(300, -120);
    for (const bool pixel_art : {false, true}) {
        for (const double factor : {0.0, 0.5, 1.0, 1.5}) {
            // Four colours meet at the point that is at the view's centre.
            const Sprite mark{.texture = add(sketch({"rg", "bw"})),
                              .position = eye * factor,
                              .scale = {20, 20},
                              .parallax = {factor, factor}};
            for (const double zoom : {1.0, 1.25, 1.7, 2.0, 3.0}) {
                const PixelRect quarter =
                    extent_of(draw({40, 40}, {mark}, {.size = {20, 20}, .pixel_art = pixel_art},
                                   Camera{.position = eye, .zoom = zoom}),
                              red);
                // Pixel art can only put an edge on its grid, whose nearest line is up to half a unit away.
                EXPECT_NEAR(quarter.right(), 20, pixel_art ? 1 : 0) << factor << " at " << zoom;
                EXPECT_NEAR(quarter.bottom(), 20, pixel_art ? 1 : 0) << factor << " at " << zoom;
            }
        }
    }
}

TEST_P(Pitfalls, SortingAThousandSpritesFromEightTexturesLeavesOneBatch) {
    Dice dice(24);
    std::vector<TextureId> textures(8);
    for (int i = 0; i < 8; ++i) {
        textures[i] = add(blob({6 + i, 9}, i), i % 2 == 0 ? Filter::nearest : Filter::linear);
    }
    Frame frame(resources, {.size = {96, 96}});
    frame.layers()[layer::entities].sort = Sort::y;
    for (int i = 0; i < 1000; ++i) {
        frame.draw({.texture = dice.among(textures),
                    .position = dice.point(0, 96),
                    .color = dice.color().with_alpha(1)});
    }
    render(frame);
    EXPECT_EQ(renderer().stats().sprites, 1000);
    EXPECT_EQ(renderer().stats().batches, 1);
}

} // namespace
} // namespace diorama::test

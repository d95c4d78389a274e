#include "fixture.hpp"
#include "render/dice.hpp"
#include "support/allocations.hpp"
#include "support/folder.hpp"

#include <diorama/content/particles.hpp>
#include <diorama/draw/light.hpp>
#include <diorama/draw/shape.hpp>
#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/io/assets.hpp>
#include <diorama/io/scene_file.hpp>

#include <functional>

namespace diorama::test {
namespace {

constexpr Size small{24, 20};

Image noise(Size size, int seed = 1) {
    Dice dice(seed);
    const auto level = [&] { return static_cast<std::uint8_t>(dice.whole(0, 255)); };
    return painted(size, [&](int, int) { return Pixel{level(), level(), level(), 255}; });
}

/// The rule for a whole level: each pixel is the mean of a block.
Image shrunk(const Image& image, Size by) {
    return painted({image.width() / by.width, image.height() / by.height}, [&](int x, int y) {
        const Image block = image.crop({x * by.width, y * by.height, by.width, by.height});
        const auto mean = [&](std::uint8_t Pixel::* part) {
            std::int64_t sum = by.area() / 2;
            for (const Pixel texel : block.pixels()) {
                sum += texel.*part;
            }
            return static_cast<std::uint8_t>(sum / by.area());
        };
        return Pixel{mean(&Pixel::r), mean(&Pixel::g), mean(&Pixel::b), mean(&Pixel::a)};
    });
}

class Mipmaps : public PictureTest {
protected:
    using Draw = std::function<void(Frame&)>;

    Image picture(const Camera& camera, const Draw& draw, Size size = small,
                  std::optional<PixelRect> region = {}) {
        Frame frame(resources, {.size = size, .region = region});
        frame.set_camera(camera);
        draw(frame);
        return render(frame);
    }

    Image picture(const Camera& camera, const Sprite& sprite, Size size = small) {
        return picture(camera, [&](Frame& frame) { frame.draw(sprite); }, size);
    }

    Image picture(const Camera& camera, const TileGrid& grid, Size size = small) {
        return picture(camera, [&](Frame& frame) { frame.draw(grid); }, size);
    }

    TextureId mipmapped(const Image& image, Wrap wrap = Wrap::clamp) {
        return resources.add_texture(image, {Filter::mipmap, wrap});
    }

    /// Tile n is all of the nth colour, from a frame that has magenta round it.
    TileGrid grid_of(std::initializer_list<Pixel> colors, const TileGridOptions& options,
                     Filter filter = Filter::mipmap) {
        constexpr PixelRect frame{3, 5, 16, 16};
        TileGrid grid(resources, options);
        for (const Pixel color : colors) {
            grid.add_tile(
                {.texture = resources.add_texture(among_magenta(Image(frame.size(), color), frame), filter),
                 .frame = frame,
                 .pivot = {0, 0}});
        }
        return grid;
    }
};
DIORAMA_ON_EVERY_BACKEND(Mipmaps);

TEST_P(Mipmaps, KeepAFineCheckerCalmUnderASlidingCamera) {
    const auto flicker = [&](Filter filter, double zoom) {
        const Sprite board{.texture = resources.add_texture(checker({256, 256}), filter)};
        int worst = 0;
        for (int step = 0; step < 5; ++step) {
            const Image drawn = picture({.position = Vec2(0.25, 0.25) * step, .zoom = zoom}, board);
            worst = std::max(worst, compare(drawn, Image(small, grey)).largest);
        }
        return worst;
    };
    for (const double zoom : {0.5, 0.37, 0.23, 0.11}) {
        EXPECT_GT(flicker(Filter::linear, zoom), 60) << zoom;
        EXPECT_LE(flicker(Filter::mipmap, zoom), within().levels) << zoom;
    }
}

TEST_P(Mipmaps, AreTheMeansOfBlocksOfTheFrameAndReduceEachAxisByItself) {
    const Image texels = noise({48, 40});
    constexpr PixelRect frame{7, 3, 48, 40};
    const TextureId texture = mipmapped(among_magenta(texels, frame));
    for (const Size by : {Size{1, 1}, Size{2, 2}, Size{8, 8}, Size{4, 1}, Size{2, 8}}) {
        const Image expected = shrunk(texels, by);
        const Sprite sprite{.texture = texture, .frame = frame, .size = expected.size().vec()};
        EXPECT_TRUE(same_picture(picture({}, sprite, expected.size()), expected, within()));
    }
}

TEST_P(Mipmaps, AreLinearWhereAFrameIsEnlargedUnlessToldOtherwise) {
    const auto enlarged = [&](Sampler sampler) {
        return picture({.zoom = 2.7}, Sprite{.texture = resources.add_texture(noise({9, 9}), sampler)});
    };
    EXPECT_TRUE(same_picture(enlarged(Filter::mipmap), enlarged(Filter::linear)));
    EXPECT_TRUE(same_picture(enlarged({Filter::mipmap, Filter::nearest, Wrap::clamp, Wrap::clamp}),
                             enlarged(Filter::nearest)));
}

TEST_P(Mipmaps, ShowNothingOfTheNextFrameInAnyKindOfDraw) {
    constexpr PixelRect frame{5, 3, 37, 21};
    const TextureId atlas = mipmapped(among_magenta(checker(frame.size()), frame), Wrap::repeat);
    const TextureId region = resources.add_region(atlas, "upright", {frame});
    const Sprite plain{.texture = atlas, .frame = frame, .scale = {1.1, 1.3}};
    const Vec2 vast(900, 900);
    const std::array<Vertex, 3> corners{
        {{{-900, -300}, {-20, 0}}, {{900, -300}, {20, 0}}, {{0, 900}, {0, 50}}}};
    const Mesh mesh({corners, {}, region});
    std::vector<Instance> instances;
    TileGrid grid(resources, {.cell_size = {30, 20}, .endless = true});
    grid.add_tile(plain);
    fill(grid, {-7, -9, 14, 18}, [&](int x, int y) {
        instances.push_back({.position = {30 * x, 20 * y}});
        return 1;
    });
    const SpriteChunk chunk(resources, {&plain, 1}, instances);
    Particles particles{.texture = atlas,
                        .frame = frame,
                        .bursts = {{0, 2000}},
                        .max = 2000,
                        .emitter = EmitterType::box,
                        .emitter_size = {300, 300},
                        .size = Vec2(40, 24)};
    particles.step(0.01, {});
    const std::vector<Draw> draws{
        [&](Frame& into) { into.draw({&plain, 1}, instances); },
        [&](Frame& into) {
            into.draw_shape({.size = {1, 1}, .style = {.layer = layer::background}});
            for (const Instance& instance : instances) {
                into.draw(plain, Transform{instance.position});
            }
        },
        [&](Frame& into) { into.draw(chunk); },
        [&](Frame& into) { into.draw(grid); },
        [&](Frame& into) { into.draw(mesh); },
        [&](Frame& into) { into.draw_triangles({corners, {}, region}); },
        [&](Frame& into) { particles.draw(into, {}); },
        [&](Frame& into) { into.draw({.texture = region, .size = vast, .uv_scale = {25, -40}}); },
        [&](Frame& into) { into.draw({.texture = region, .size = vast, .tile_size = {37, 21}}); },
        [&](Frame& into) {
            into.draw(
                {.texture = region, .size = vast, .slice = Slice{4, 3, 5, 2}, .slice_fill = SliceFill::tile});
        },
        [&](Frame& into) {
            into.draw({.texture = resources.add_region(atlas, "turned", {frame, Turn::clockwise}),
                       .size = vast,
                       .tile_size = {21, 37}});
        }};
    for (const Draw& draw : draws) {
        // A mean of an odd number of texels, at least 3 each way, is within a ninth of half way.
        EXPECT_TRUE(is_all(picture({.rotation = degrees(20), .zoom = 0.14}, draw), grey, within(15)))
            << &draw - draws.data();
    }
}

TEST_P(Mipmaps, OfATrimmedRegionAreThoseOfTheUntrimmedPicture) {
    const Image kept = noise({11, 17});
    const Image whole = painted({30, 26}, [&](int x, int y) {
        return Rect(6, 4, 11, 17).contains({x, y}) ? kept(x - 6, y - 4) : Pixel{};
    });
    constexpr PixelRect stored{2, 9, 11, 17};
    const TextureId trimmed = resources.add_region(mipmapped(among_magenta(kept, stored)), "trimmed",
                                                   {stored, Turn::none, whole.size(), 6, 4});
    for (const double zoom : {0.7, 0.3}) {
        EXPECT_TRUE(same_picture(picture({.zoom = zoom}, Sprite{.texture = trimmed}),
                                 picture({.zoom = zoom}, Sprite{.texture = mipmapped(whole)}), within()));
    }
}

TEST_P(Mipmaps, LeaveNoHaloFromTheColourOfClearTexels) {
    const Sprite lace{.texture = mipmapped(checker({90, 90}, white, {}))};
    const Image drawn = picture({.zoom = 0.3}, [&](Frame& frame) {
        frame.draw_rect({-99, -99, 198, 198});
        frame.draw(lace);
    });
    EXPECT_TRUE(is_all(drawn, white, within()));
}

TEST_P(Mipmaps, FadeFromLevelToLevelWhileZooming) {
    // Stripes that each level halves the contrast of, or more, so that a jump of a level would stand out.
    const Sprite board{.texture = mipmapped(painted(
                           {128, 128}, [](int x, int) { return (x + 3) / 4 % 2 == 0 ? black : white; }))};
    std::optional<int> last;
    for (int step = 0; step < 108; ++step) {
        const double zoom = 1.05 * std::pow(0.98, step);
        // The middle pixel stays on one point of the picture.
        const int level = picture({.position = {2.5, 0}, .zoom = zoom}, board, {1, 1})(0, 0).r;
        EXPECT_LE(std::abs(level - last.value_or(255)), 16) << zoom;
        last = level;
    }
    EXPECT_NEAR(*last, 128, 2);
}

TEST_P(Mipmaps, FollowTheirTextureWhenItIsUpdatedOrReplaced) {
    const TextureId texture = mipmapped(Image({128, 64}, black));
    const Sprite left{.texture = texture, .frame = PixelRect{0, 0, 64, 64}};
    const auto seen = [&] { return picture({.zoom = 0.2}, left, {8, 8}); };
    EXPECT_TRUE(is_all(seen(), black, within()));
    resources.update_texture(texture, Image({64, 64}, white), 64, 0);
    EXPECT_TRUE(is_all(seen(), black, within()));
    resources.update_texture(texture, checker({64, 64}));
    EXPECT_TRUE(is_all(seen(), grey, within()));
    resources.replace_texture(texture, Image({70, 90}, green));
    EXPECT_TRUE(is_all(seen(), green, within()));
}

TEST_P(Mipmaps, ReduceNormalAndEmissionMapsWithTheirTexture) {
    const auto lit = [&](const Image& normal, const Image& emission) {
        const TextureId texture = mipmapped(Image(normal.size(), {90, 90, 90, 255}));
        resources.set_maps(texture, {resources.add_texture(normal), resources.add_texture(emission)});
        return picture({.zoom = 0.23}, [&](Frame& frame) {
            frame.set_ambient({0.1, 0.1, 0.1});
            frame.add_light({.radius = 300}, Transform{{60, 0}});
            frame.draw({.texture = texture});
        });
    };
    constexpr Size size{128, 128};
    EXPECT_TRUE(same_picture(
        lit(checker(size, {60, 128, 230, 255}, {220, 128, 230, 255}), checker(size, black, {0, 120, 0, 255})),
        lit(Image(size, {140, 128, 230, 255}), Image(size, {0, 60, 0, 255})), within()));
}

TEST_P(Mipmaps, AreTheWholeFrameAtItsOwnSizeToAShader) {
    constexpr PixelRect frame{3, 2, 120, 100};
    const TextureId texture = mipmapped(among_magenta(checker(frame.size()), frame));
    const auto shaded = [&](const std::string& color) {
        const Shader shader =
            Shader::compile("vec4 effect(vec4 c, Image tex, vec2 uv, vec2 p) { return " + color + "; }");
        return picture({.zoom = 0.24}, Sprite{.texture = texture,
                                              .frame = frame,
                                              .material = resources.add_material({.shader = shader})});
    };
    EXPECT_TRUE(is_all(shaded("vec4(vec2(textureSize(tex, 0)) / 255.0, Texel(tex, uv).g, 1.0)"),
                       {120, 100, 128, 255}, within()));
    EXPECT_TRUE(is_all(shaded("texelFetch(tex, ivec2(118, 99), 0)"), white, within()));
}

TEST_P(Mipmaps, KeepAGroundSharpNearbyAndCalmTowardTheHorizon) {
    constexpr Size size{150, 128};
    const std::array<Vec2, 6> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}};
    const auto ground = [&](Filter filter, bool as_mesh, std::optional<PixelRect> region = {}) {
        const TextureId texture = resources.add_texture(checker({32, 32}), {filter, Wrap::repeat});
        std::array<Vertex, 6> vertices;
        std::ranges::transform(corners, vertices.begin(),
                               [](Vec2 at) { return Vertex{at * 8000 - Vec2(4000, 4000), at * 125}; });
        return picture(
            {.projection = Projection::perspective, .pitch = degrees(56)},
            [&](Frame& frame) {
                as_mesh ? frame.draw_triangles({vertices, {}, texture})
                        : frame.draw({.texture = texture, .size = Vec2(8000, 8000), .uv_scale = {125, 125}});
            },
            size, region);
    };
    constexpr PixelRect far{0, 0, 150, 30};
    constexpr PixelRect near{0, 100, 150, 28};
    for (const bool as_mesh : {false, true}) {
        const Image drawn = ground(Filter::mipmap, as_mesh);
        const Image linear = ground(Filter::linear, as_mesh);
        EXPECT_FALSE(compare(linear.crop(far), Image(far.size(), grey)).largest < 60);
        EXPECT_TRUE(is_all(drawn.crop(far), grey, but_for_edges(1)));
        EXPECT_TRUE(same_picture(drawn.crop(near), linear.crop(near), but_for_edges()));
        EXPECT_EQ(std::ranges::min(drawn.pixels(), {}, &Pixel::a).a, 255);
        constexpr PixelRect region{31, 37, 110, 50};
        EXPECT_TRUE(
            same_picture(ground(Filter::mipmap, as_mesh, region), drawn.crop(region), but_for_edges()));
    }
}

TEST_P(Mipmaps, LeaveNoSeamBetweenTilesOrRoundAMap) {
    TileGrid grid = grid_of({green}, {.size = {301, 277}});
    fill(grid, {0, 0, 301, 277}, [](int, int) { return 1; });
    Dice dice(4);
    for (const double zoom : {0.77, 0.5, 0.41, 0.13, 0.05, 0.011}) {
        for (int i = 0; i < 4; ++i) {
            // Pieces of the map meet at cell 240, whatever their size.
            const Camera camera{.position = Vec2(3840, 3840) - dice.point(0, 8), .zoom = zoom};
            EXPECT_TRUE(is_all(picture(camera, grid, {9, 9}), green, within())) << zoom;
        }
    }
    const Image whole = picture({}, [&](Frame& frame) {
        frame.draw(grid, Transform{small.vec() / -2, {}, small.vec() / Vec2(301 * 16, 277 * 16)});
    });
    EXPECT_TRUE(is_all(whole, green, within()));
}

TEST_P(Mipmaps, CalmAMapWhoseTilesAreSmallerThanAPixel) {
    for (const Filter filter : {Filter::linear, Filter::mipmap}) {
        TileGrid grid = grid_of({black, white}, {.endless = true}, filter);
        fill(grid, {-70, -60, 140, 120}, [](int x, int y) { return 1 + ((x + y) & 1); });
        for (const double zoom : {0.03, 0.012}) {
            const int apart =
                compare(picture({.position = {13, 5}, .zoom = zoom}, grid), Image(small, grey)).largest;
            EXPECT_EQ(apart <= within().levels, filter == Filter::mipmap) << zoom;
        }
    }
}

TEST_P(Mipmaps, OfAFarOffMapAreThoseOfItsWholePicture) {
    const TextureId tileset = mipmapped(noise({16, 16}));
    TileGrid grid(resources, {.size = {36, 4}});
    for (int kind = 0; kind < 8; ++kind) {
        grid.add_tile({.texture = tileset,
                       .position = {8, 8},
                       .rotation = degrees(kind % 4 * 90),
                       .flip_x = kind >= 4,
                       .color = kind == 2 ? Color(1, 0.5, 0) : colors::white});
    }
    fill(grid, {0, 0, 36, 4}, [](int x, int y) { return 1 + (x + 3 * y) % 8; });
    const Vec2 middle(36 * 8, 4 * 8);
    const Sprite as_one{.texture = mipmapped(picture({.position = middle}, grid, {36 * 16, 4 * 16})),
                        .position = middle};
    for (const double zoom : {0.5, 0.42, 0.25, 0.09}) {
        // It is wider than one piece at the first two.
        const Size size{static_cast<int>(36 * 16 * zoom) - 1, 4};
        EXPECT_TRUE(same_picture(picture({.position = middle, .zoom = zoom}, grid, size),
                                 picture({.position = middle, .zoom = zoom}, as_one, size), within(2)))
            << zoom;
    }
}

TEST_P(Mipmaps, OfAFarOffMapFollowItsCellsTilesAnimationsAndTexture) {
    TileGrid grid = grid_of({black, white}, {.endless = true});
    const auto seen = [&](double time = 0) {
        return picture({.zoom = 0.2}, [&](Frame& frame) {
            frame.set_time(time);
            frame.draw(grid);
        });
    };
    for (const auto& [tile, color] : {std::pair(2, white), std::pair(1, black)}) {
        fill(grid, {-9, -9, 18, 18}, [number = tile](int, int) { return number; });
        EXPECT_TRUE(is_all(seen(), color, within()));
    }
    grid.animate(1, std::array{TileFrame{2, 1}, TileFrame{1, 1}});
    EXPECT_TRUE(is_all(seen(0.5), white, within()));
    EXPECT_TRUE(is_all(seen(1.5), black, within()));
    const TextureId texture = mipmapped(checker({16, 16}));
    grid.replace_tile(2, {.texture = texture, .pivot = {0, 0}});
    EXPECT_TRUE(is_all(seen(), grey, within()));
    resources.update_texture(texture, Image({16, 16}, green));
    EXPECT_TRUE(is_all(seen(), green, within()));
}

TEST_P(Mipmaps, GiveARegionOfAFarOffMapTheBytesOfTheWhole) {
    TileGrid grid = grid_of({black, white, green}, {.size = {90, 40}});
    Dice dice(8);
    fill(grid, {0, 0, 90, 40}, [&](int, int) { return dice.whole(0, 3); });
    const auto seen = [&](std::optional<PixelRect> region) {
        return picture(
            {.position = {720, 320}, .zoom = 0.29}, [&](Frame& frame) { frame.draw(grid); }, {400, 30},
            region);
    };
    constexpr PixelRect region{251, 7, 60, 11};
    const Image part = seen(region);
    EXPECT_TRUE(same_picture(part, seen({}).crop(region), within()));
}

TEST_P(Mipmaps, AreOneBatchAndAllocateNothingInASteadyFrame) {
    RendererOptions options = options_for(GetParam());
    options.validate = false;
    Renderer quiet(options);
    TileGrid grid = grid_of({black}, {.size = {20, 20}});
    fill(grid, {0, 0, 20, 20}, [](int, int) { return 1; });
    const TextureId texture = mipmapped(noise({40, 40}));
    Frame frame(resources, {.size = small});
    frame.set_camera({.zoom = 0.2});
    const auto draw = [&] {
        frame.clear();
        frame.draw(grid);
        for (int i = 1; i <= 20; ++i) {
            frame.draw({.texture = texture, .scale = {0.3 * i, 0.2 * i}});
        }
        quiet.draw(frame);
        quiet.finish();
    };
    for (int i = 0; i < 3; ++i) {
        draw();
    }
    EXPECT_EQ(count_allocations(draw), 0U);
    EXPECT_EQ(quiet.stats().batches, 1U);
}

TEST_P(Mipmaps, AreAskedForInASceneFileWhichAlsoGivesThemToAMapsTileset) {
    const Folder folder;
    folder.write("board.png", checker({64, 64}));
    folder.write("map.tmx",
                 R"(<map orientation="orthogonal" width="1" height="1" tilewidth="64" tileheight="64">
        <tileset firstgid="1" tilewidth="64" tileheight="64" tilecount="1" columns="1">
        <image source="board.png" width="64" height="64"/></tileset>
        <layer width="1" height="1"><data encoding="csv">1</data></layer></map>)");
    Assets assets(resources);
    for (const std::string key : {"filter", "min_filter"}) {
        for (const char* shown :
             {R"("sprite": {"texture": "board", "pivot": 0})", R"("tilemap": {"file": "map.tmx"})"}) {
            Scene scene = load_scene(
                folder.write("scene.json",
                             R"({"diorama": 1, "textures": {"board": {"file": "board.png", ")" + key +
                                 R"(": "mipmap"}}, "entities": [{"transform": {"scale": 0.4}, )" + shown +
                                 "}]}"),
                assets);
            save_scene(scene, folder / "saved.json", assets);
            scene = load_scene(folder / "saved.json", assets);
            Frame frame(resources, {.size = small});
            scene.draw(frame);
            EXPECT_TRUE(is_all(render(frame), grey, within())) << key << ", " << shown;
        }
    }
}

} // namespace
} // namespace diorama::test

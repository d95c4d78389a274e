#include "shader/snippets.hpp"
#include "support/backends.hpp"
#include "support/primaries.hpp"

#include <diorama/content/animation.hpp>
#include <diorama/draw/effect.hpp>
#include <diorama/draw/material.hpp>

#include <cmath>
#include <functional>

namespace diorama::test {
namespace {

constexpr Pixel clear{0, 0, 0, 0};
constexpr Pixel black{0, 0, 0, 255};
constexpr Pixel brown{200, 100, 40, 255};
constexpr Size stage{40, 40};
constexpr PixelRect middle{16, 16, 8, 8};

std::uint8_t level(double value) {
    return static_cast<std::uint8_t>(std::lround(value));
}

Image painted(Size size, const std::function<Pixel(int x, int y)>& pixel_at) {
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image(x, y) = pixel_at(x, y);
        }
    }
    return image;
}

/// How many pixels along each axis a pixel is outside a box.
Vec2 outside(PixelRect box, int x, int y) {
    return Vec2(std::max({box.x - x, x - (box.x + box.width - 1), 0}),
                std::max({box.y - y, y - (box.y + box.height - 1), 0}));
}

bool inside(PixelRect box, int x, int y) {
    return outside(box, x, y) == Vec2();
}

class Filters : public PictureTest {
protected:
    MaterialId filter(std::string_view name, const Uniforms& uniforms = {}) {
        return resources.add_material({.shader = Shader::built_in(name), .uniforms = uniforms});
    }

    /// The sprite in the middle of a clear picture.
    Image show(Sprite sprite, MaterialId material) {
        Frame frame(resources, {.size = stage});
        sprite.position = {20, 20};
        sprite.material = material;
        frame.draw(sprite);
        return render(frame);
    }

    TextureId texture(const Image& image) { return resources.add_texture(image, Filter::nearest); }

    /// It fills its frame, so all that a filter adds is beyond that.
    Sprite square{.texture = texture(Image({8, 8}, blue))};
};
DIORAMA_ON_EVERY_BACKEND(Filters);

TEST_P(Filters, OutlineCoversThePixelsWithinItsWidthOfTheShape) {
    for (const int width : {0, 1, 2, 4, 7}) {
        const Image expected = painted(stage, [&](int x, int y) {
            const Vec2 gap = outside(middle, x, y);
            const double distance = std::hypot(std::max(gap.x - 0.5, 0.0), std::max(gap.y - 0.5, 0.0));
            return inside(middle, x, y) ? blue : distance < width ? red : clear;
        });
        EXPECT_TRUE(same_picture(
            show(square, filter("outline", {{"color", Color(1, 0, 0)}, {"width", width}})), expected))
            << width;
    }
}

TEST_P(Filters, OutlineWithoutCornersTakesOnlyTheFourNeighboursAndGrowsWithTheSprite) {
    square.scale = {2, 2};
    const Image expected = painted(stage, [&](int x, int y) {
        const Vec2 gap = outside({6, 6, 8, 8}, x / 2, y / 2);
        return gap == Vec2() ? blue : gap.x + gap.y == 1 ? white : clear;
    });
    EXPECT_TRUE(same_picture(show(square, filter("outline", {{"corners", false}})), expected));
}

TEST_P(Filters, OutlineFadesWithTheSpriteAndDoesNotShowThroughIt) {
    square.color = {0, 1, 1, 0.4F};
    const Image drawn = show(square, filter("outline"));
    EXPECT_TRUE(same_pixel(drawn(15, 20), {255, 255, 255, 102}, within()));
    EXPECT_TRUE(same_pixel(drawn(16, 20), {0, 0, 255, 102}, within()));
}

TEST_P(Filters, GlowFadesFromTheEdgeToItsRadiusAlikeOnEverySide) {
    const Image drawn = show(square, filter("glow", {{"color", Color(0, 1, 0)}, {"radius", 6}}));
    EXPECT_EQ(drawn(16, 20), blue);
    EXPECT_GT(drawn(24, 20).a, 150);
    for (int x = 24; x < 28; ++x) {
        const std::uint8_t alpha = drawn(x, 20).a;
        EXPECT_GT(alpha, drawn(x + 1, 20).a) << x;
        for (const Pixel mirrored : {drawn(x, 20), drawn(39 - x, 20), drawn(20, x), drawn(20, 39 - x)}) {
            EXPECT_TRUE(same_pixel(mirrored, {0, 255, 0, alpha}, within())) << x;
        }
    }
    EXPECT_EQ(drawn(30, 20), clear);
}

TEST_P(Filters, DropShadowFallsTheSameWayHoweverTheSpriteIsFlippedOrTurned) {
    const MaterialId shadow = filter("drop_shadow", {{"offset", Vec2(5, -3)}, {"color", Color(1, 0, 0)}});
    const Image expected = painted(stage, [](int x, int y) {
        return inside(middle, x, y) ? blue : inside(middle, x - 5, y + 3) ? red : clear;
    });
    EXPECT_TRUE(same_picture(show(square, shadow), expected));
    square.flip_x = true;
    EXPECT_TRUE(same_picture(show(square, shadow), expected));
    square.rotation = degrees(90);
    EXPECT_TRUE(same_picture(show(square, shadow), expected));
}

TEST_P(Filters, DropShadowBlursWithoutLosingAnyOfItself) {
    const Image drawn = show(square, filter("drop_shadow", {{"offset", Vec2(12, 0)}, {"blur", 3}}));
    double total = 0;
    for (const Pixel pixel : drawn.pixels()) {
        total += pixel == blue ? 0 : pixel.a / 255.0;
    }
    EXPECT_NEAR(total, 8 * 8 * 0.5, 0.5);
    EXPECT_GT(drawn(37, 20).a, 0);
    EXPECT_LT(drawn(35, 20).a, 110);
}

TEST_P(Filters, FlashAddsEachSpritesOwnAmountAndKeepsAlpha) {
    const MaterialId flash = filter("flash", {{"amount", 0.25}, {"color", Color(1, 1, 0)}});
    square.color.a = 0.6F;
    for (const auto& [custom, share] : {std::pair{0.0, 0.25}, {0.5, 0.75}, {3.0, 1.0}}) {
        square.custom.x = static_cast<float>(custom);
        const Pixel expected{level(255 * share), level(255 * share), level(255 * (1 - share)), 153};
        EXPECT_TRUE(same_pixel(show(square, flash)(20, 20), expected, within(1)));
    }
}

TEST_P(Filters, DissolveGoesFromWholeToGoneAndNothingComesBack) {
    Sprite sheet{.texture = texture(Image(stage, blue))};
    const MaterialId dissolve = filter("dissolve");
    Image before = show(sheet, dissolve);
    EXPECT_TRUE(same_picture(before, Image(stage, blue)));
    for (const float amount : {0.3F, 0.5F, 0.7F, 1.0F}) {
        sheet.custom.x = amount;
        const Image after = show(sheet, dissolve);
        EXPECT_NEAR(static_cast<double>(std::ranges::count(after.pixels(), clear)) / 1600, amount, 0.2);
        EXPECT_TRUE(
            std::ranges::equal(before.pixels(), after.pixels(), [](Pixel a, Pixel b) { return a.a >= b.a; }));
        EXPECT_EQ(std::ranges::any_of(after.pixels(), [](Pixel pixel) { return pixel.r > 200; }), amount < 1);
        before = after;
    }
    EXPECT_TRUE(same_picture(before, Image(stage, clear)));
    sheet.custom.x = 0.5;
    before = show(sheet, dissolve);
    sheet.custom.y = 1;
    EXPECT_GT(compare(show(sheet, dissolve), before).pixels, 400);
}

TEST_P(Filters, PaletteSwapsListedColoursOnceOrByATablesRow) {
    const auto strip = [](std::vector<Pixel> pixels, int width) {
        return painted({width, static_cast<int>(pixels.size()) / width},
                       [&](int x, int y) { return pixels[y * width + x]; });
    };
    Sprite flag{.texture = texture(strip({red, green, brown, {255, 0, 0, 102}}, 4)), .scale = {1, 2}};
    const auto row_of = [&](MaterialId material) {
        const Image drawn = show(flag, material);
        return painted({4, 1}, [&](int x, int) { return drawn(18 + x, 20); });
    };
    const MaterialId listed = filter("palette", {{"from", std::array{Color(1, 0, 0), Color(0, 1, 0)}},
                                                 {"to", std::array{Color(0, 1, 0), Color(0, 0, 1)}}});
    EXPECT_TRUE(same_picture(row_of(listed), strip({green, blue, brown, {0, 255, 0, 102}}, 4), within()));
    const MaterialId table =
        filter("palette", {{"table", texture(strip({green, brown, black, white, blue, red}, 2))}});
    EXPECT_TRUE(same_picture(row_of(table), strip({red, black, white, {255, 0, 0, 102}}, 4), within()));
    flag.custom.x = 1;
    EXPECT_TRUE(same_picture(row_of(table), strip({red, blue, red, {255, 0, 0, 102}}, 4), within()));
}

TEST_P(Filters, SeeOnlyTheFrameOfASheetAnAnimationOrATrimmedTurnedRegion) {
    // An L that touches the frame's left and bottom, with magenta all round it in the sheet and the atlas.
    constexpr PixelRect ink{0, 2, 7, 6};
    constexpr Pixel magenta{255, 0, 255, 255};
    const auto art = [&](int x, int y) {
        return !inside(ink, x, y) ? clear : x < 2 ? brown : y > 5 ? red : clear;
    };
    const TextureId sheet = texture(painted(
        {30, 24}, [&](int x, int y) { return inside({10, 8, 10, 8}, x, y) ? art(x - 10, y - 8) : magenta; }));
    const TextureId atlas = texture(painted({12, 12}, [&](int x, int y) {
        return inside({3, 2, 6, 7}, x, y) ? art(y - 2, 7 - (x - 3)) : magenta;
    }));
    Sprite animated{.texture = sheet};
    Animation{.frame_size = {10, 8}, .row = 1, .frames = 3}.step(0.5, animated, resources);
    const Sprite trimmed{
        .texture = resources.add_region(atlas, "l", {{3, 2, 6, 7}, Turn::clockwise, {10, 8}, 0, 2})};
    const Sprite alone{.texture = texture(painted({10, 8}, art))};

    for (const MaterialId material :
         {filter("outline", {{"width", 3}}), filter("glow"),
          filter("drop_shadow", {{"blur", 2}, {"offset", Vec2(4, -3)}}), filter("flash", {{"amount", 0.5}}),
          filter("dissolve", {{"amount", 0.5}, {"size", 2}}),
          filter("palette", {{"from", Color(1, 0, 0)}, {"to", Color(0, 1, 0)}})}) {
        SCOPED_TRACE(resources.material(material).shader.name());
        const Image expected = show(alone, material);
        EXPECT_GT(compare(expected, show(alone, {})).pixels, 5);
        EXPECT_TRUE(same_picture(show(animated, material), expected, within()));
        EXPECT_TRUE(same_picture(show(trimmed, material), expected, within()));
    }
}

TEST_P(Filters, AreNeverCutOffAtTheSpritesEdge) {
    const Image padded = painted(stage, [](int x, int y) { return inside(middle, x, y) ? blue : clear; });
    for (const MaterialId material :
         {filter("outline", {{"width", 5.5}}), filter("glow", {{"radius", 9}, {"strength", 8}}),
          filter("drop_shadow", {{"offset", Vec2(6, 6)}, {"blur", 2}})}) {
        SCOPED_TRACE(resources.material(material).shader.name());
        const auto turned = [&](const Image& image) {
            return show({.texture = resources.add_texture(image, Filter::linear), .rotation = degrees(45)},
                        material);
        };
        EXPECT_TRUE(same_picture(turned(Image({8, 8}, blue)), turned(padded), within(1)));
    }
}

class BuiltInEffects : public PictureTest {
protected:
    /// A picture, alone on a layer, after the effect.
    Image after(std::string_view name, const Image& image, const Uniforms& uniforms = {}, double time = 0) {
        Frame frame(resources, {.size = image.size()});
        frame.set_time(time);
        frame.draw({.texture = resources.add_texture(image), .pivot = {0, 0}});
        frame.set_effect(layer::entities,
                         {.passes = {{Shader::built_in(name), uniforms}}, .scope = EffectScope::layer});
        return render(frame);
    }

    ::testing::AssertionResult turns(std::string_view name, const Uniforms& uniforms, Pixel from, Pixel to) {
        return same_pixel(after(name, Image({2, 2}, from), uniforms)(1, 1), to, within(1));
    }

    static Image square(Pixel inner, Pixel outer) {
        return painted(stage, [&](int x, int y) { return inside(middle, x, y) ? inner : outer; });
    }
};
DIORAMA_ON_EVERY_BACKEND(BuiltInEffects);

TEST_P(BuiltInEffects, BlurIsABellAlongEachAxisWithNoDarkRim) {
    for (const double radius : {0.0, 1.0, 4.0, 6.5, 12.0}) {
        const auto covered = [&](int at) {
            double sum = 0;
            double total = 0;
            for (int i = -13; i <= 13; ++i) {
                const double weight = std::pow(std::max(1 - std::pow(i / (radius + 1), 2), 0.0), 2);
                sum += inside(middle, at + i, 20) ? weight : 0;
                total += weight;
            }
            return sum / total;
        };
        const Image expected = painted(
            stage, [&](int x, int y) { return Pixel{255, 255, 255, level(255 * covered(x) * covered(y))}; });
        EXPECT_TRUE(
            same_picture(after("blur", square(white, clear), {{"radius", radius}}), expected, within(1)))
            << radius;
    }
}

TEST_P(BuiltInEffects, BloomSpillsOnlyWhatIsBrightAndInItsOwnColour) {
    const Image dim = square({140, 100, 0, 255}, black);
    EXPECT_TRUE(same_picture(after("bloom", dim), dim));
    for (const Pixel ground : {black, clear}) {
        const Image drawn = after("bloom", square(red, ground), {{"radius", 12}});
        const auto light = [&](int x) { return drawn(x, 20).r * drawn(x, 20).a / 255; };
        EXPECT_EQ(drawn(20, 20), red);
        EXPECT_GT(light(24), light(28));
        EXPECT_GT(light(28), light(39));
        EXPECT_NEAR(light(26), light(13), 2);
        EXPECT_EQ(drawn(26, 20).g, 0);
    }
}

TEST_P(BuiltInEffects, VignetteLeavesTheMiddleAndDarkensTowardTheCorners) {
    const Image expected = painted({40, 24}, [](int x, int y) {
        const double t = std::clamp(
            (std::hypot((x + 0.5) / 40 - 0.5, (y + 0.5) / 24 - 0.5) * std::sqrt(2) - 0.4) / 0.7, 0.0, 1.0);
        const std::uint8_t grey = level(255 * (1 - 0.6 * t * t * (3 - 2 * t)));
        return Pixel{grey, grey, grey, 255};
    });
    EXPECT_TRUE(same_picture(after("vignette", Image({40, 24}, white)), expected, within(1)));
}

TEST_P(BuiltInEffects, InvertAndDesaturateKeepAlpha) {
    EXPECT_TRUE(turns("invert", {}, {200, 100, 40, 102}, {55, 155, 215, 102}));
    EXPECT_TRUE(turns("invert", {{"strength", 0.2}}, black, {51, 51, 51, 255}));
    EXPECT_TRUE(turns("invert", {}, clear, clear));
    EXPECT_TRUE(turns("desaturate", {}, {200, 100, 40, 102}, {123, 123, 123, 102}));
    EXPECT_TRUE(turns("desaturate", {{"strength", 0.5}}, red, {166, 38, 38, 255}));
}

TEST_P(BuiltInEffects, ColorGradeChangesNothingUntilAControlIsSet) {
    EXPECT_TRUE(turns("color_grade", {}, brown, brown));
    EXPECT_TRUE(turns("color_grade", {{"exposure", -2.2}}, brown, {100, 50, 20, 255}));
    EXPECT_TRUE(turns("color_grade", {{"temperature", 1}}, brown, {240, 100, 32, 255}));
    EXPECT_TRUE(turns("color_grade", {{"contrast", 0.5}}, brown, {164, 114, 84, 255}));
    EXPECT_TRUE(turns("color_grade", {{"saturation", 0}}, brown, {123, 123, 123, 255}));
    EXPECT_TRUE(turns("color_grade", {{"shadows", Color(0, 0, 1)}, {"highlights", Color(0.5F, 1, 1)}}, brown,
                      {100, 100, 255, 255}));
    EXPECT_TRUE(turns("color_grade", {{"gamma", 0.5}}, brown, {157, 39, 6, 255}));
    // A table that passes each channel on to the next.
    const Image table = painted({16, 4}, [](int x, int y) {
        return Pixel{level(85 * (x >> 2)), level(85 * (x & 3)), level(85 * y), 255};
    });
    const TextureId lut = resources.add_texture(table, Filter::nearest);
    EXPECT_TRUE(turns("color_grade", {{"lut", lut}}, brown, {40, 200, 100, 255}));
    EXPECT_TRUE(turns("color_grade", {{"lut", lut}, {"strength", 0.5}}, brown, {120, 150, 70, 255}));
}

TEST_P(BuiltInEffects, FogThickensWithDepthAndItsWispsDrift) {
    const auto fogged = [&](const EffectPass& pass, double time = 0) {
        Frame frame(resources, {.size = stage}, {.background = Color(0, 0, 0)});
        frame.set_time(time);
        frame.draw_rect({0, 0, 20, 40}, {.color = {0, 0, 0}, .layer = layer::terrain});
        frame.draw_rect({0, 0, 10, 40}, {.color = {0, 0, 0}});
        frame.set_effect(layer::entities, {.passes = {pass}});
        return render(frame);
    };
    const Image depth = fogged({compiled("", "return vec4(Texel(dio_Depth, uv).rrr, 1);")});
    const Shader fog = Shader::built_in("fog");
    const Image even = fogged({fog, {{"wisps", 0}, {"color", Color(1, 1, 1)}, {"strength", 1}}});
    EXPECT_TRUE(same_picture(even, depth, within(1)));
    EXPECT_LT(even(5, 20).r, even(15, 20).r);
    EXPECT_LT(even(15, 20).r, even(30, 20).r);
    EXPECT_GT(compare(fogged({fog}, 0), fogged({fog}, 5), 4).pixels, 100);
}

TEST_P(BuiltInEffects, HazeMovesThePictureWithTimeAndNoFurtherThanItsStrength) {
    const Image ramp = painted(stage, [](int x, int y) { return Pixel{level(6 * x), level(6 * y), 0, 255}; });
    const Image early = after("haze", ramp, {{"strength", 3}});
    EXPECT_TRUE(same_picture(early, ramp, within(3 * 6)));
    EXPECT_GT(compare(early, ramp).largest, 2 * 6);
    EXPECT_GT(compare(early, after("haze", ramp, {{"strength", 3}}, 0.5), 4).pixels, 400);
}

TEST_P(BuiltInEffects, CrtHasScanLinesStripesAndBlackCorners) {
    const Image grey({48, 48}, {128, 128, 128, 255});
    const Uniforms off{{"curvature", 0}, {"scanlines", 0}, {"mask", 0}, {"fringe", 0}, {"vignette", 0}};
    const auto with = [&](std::string_view name, double value) {
        Uniforms uniforms = off;
        uniforms.set(name, value);
        return after("crt", grey, uniforms);
    };
    EXPECT_TRUE(same_picture(after("crt", square(brown, blue), off), square(brown, blue), within()));
    const Image lined = with("scanlines", 0.5);
    EXPECT_GT(lined(9, 22).g, lined(9, 21).g + 20);
    EXPECT_TRUE(same_pixel(lined(30, 25), lined(9, 22), within(1)));
    const Image striped = with("mask", 0.5);
    EXPECT_TRUE(same_pixel(striped(9, 9), {192, 96, 96, 255}, within(1)));
    EXPECT_TRUE(same_pixel(striped(11, 9), {96, 96, 192, 255}, within(1)));
    const Image curved = with("curvature", 0.2);
    EXPECT_EQ(curved(0, 0), black);
    EXPECT_TRUE(same_pixel(curved(24, 24), grey(0, 0), within()));
}

} // namespace
} // namespace diorama::test

#include "shader_bench.hpp"

#include "image/premultiply.hpp"
#include "support/allocations.hpp"

#include <cmath>
#include <functional>

namespace diorama::test {

using namespace internal;

namespace {

constexpr Size canvas{75, 70};

std::string effect(const std::string& body, const std::string& declarations = "") {
    return declarations + "\nvec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {\n" + body + "\n}";
}

constexpr std::uint32_t opaque(int red, int green = 0, int blue = 0) {
    return red | green << 8 | blue << 16 | 0xff000000;
}

/// Opaque, with each texel's column and row times three as its red and green.
void number_texels(draw::Picture& picture) {
    for (int y = 0; y < picture.size().height; ++y) {
        for (int x = 0; x < picture.size().width; ++x) {
            picture.row(y)[x] = opaque(3 * x, 3 * y);
        }
    }
}

void expect_pixels(const ShaderBench& bench, const std::function<std::uint32_t(int, int)>& rule) {
    const ShaderBench::Pixels pixels = bench.draw();
    const PixelRect region = bench.plan.passes[0].region;
    for (int i = 0; i < region.size().area(); ++i) {
        const int x = region.x + i % region.width;
        const int y = region.y + i / region.width;
        ASSERT_EQ(pixels[i], rule(x, y)) << "at " << x << ", " << y << ": " << std::hex << pixels[i];
    }
}

TEST(ShadedPixels, GetTheirPlaceTheirUvAndTheRunsCustom) {
    ShaderBench bench(effect("return vec4(pixel.x - 0.5, uv.y * 140.0, dio_Custom.z, 255) / 255.0;",
                             "uniform vec4 dio_Custom;"),
                      canvas, {5, 3});
    bench.plan.runs[0].custom = {1, 2, 3, 4};
    expect_pixels(bench, [](int x, int y) { return opaque(x, 2 * y + 1, 3); });
}

TEST(ShadedPixels, AreHeldToTheirAlphaOrMultipliedByIt) {
    ShaderBench bench(effect("return vec4(0.2, 7.0, sqrt(-uv.x), 0.4);"), {3, 1});
    EXPECT_EQ(bench.draw()[0], 0x66006633);
    bench.plan.shadings[0].straight = true;
    EXPECT_EQ(bench.draw()[0], 0x66006614); // 0.2 * 0.4 * 255 = 20.4
}

TEST(ShadedPixels, SeeStraightColoursWhenTheShadingAsks) {
    ShaderBench bench(effect("return vec4(Texel(tex, uv).r, color.g, Texel(tex, uv).a, 1);"), {3, 1});
    bench.picture.row(0)[0] = 0x55000011;
    bench.quad.color = 0x33001100;
    EXPECT_EQ(bench.draw()[0], opaque(0x11, 0x11, 0x55));
    bench.plan.shadings[0].straight = true;
    EXPECT_EQ(bench.draw()[0], opaque(255 / 5, 255 / 3, 0x55));
}

TEST(ShadedPixels, ThatAreDiscardedOrInAGapAreLeftAsTheyWere) {
    ShaderBench bench(
        effect("if (int(pixel.x + pixel.y) % 3 == 0) { discard; } return vec4(uv.x * 0.8, 0, 0, 1);"), canvas,
        {6, 1});
    bench.look.u_right = canvas.width;
    bench.look.x.period = 10;
    bench.plan.passes[0].clear = 0x11111111;
    bench.plan.batches[0].blend = Blend::opaque;
    expect_pixels(bench, [](int x, int y) {
        return (x + y + 1) % 3 == 0 || x % 10 >= 6 ? 0x11111111 : opaque(17 + 34 * (x % 10));
    });
}

TEST(ShadedPixels, PaintTheRunsMarkWhereTheirAlphaReachesTheCutoff) {
    ShaderBench bench(effect("return vec4(0, 0, 0, (pixel.x - 0.5) / 255.0);"), canvas);
    bench.plan.passes[0].clear = 0x11111111;
    bench.plan.batches[0].paints = plan::Paints::mark;
    bench.plan.batches[0].cutoff = 30;
    bench.plan.runs[0].mark = 0x00c0ffee;
    expect_pixels(bench, [](int x, int) { return x >= 30 ? 0x00c0ffee : 0x11111111; });
}

TEST(Derivatives, AreTakenInSquaresOfTheCanvasWhateverTheRegion) {
    ShaderBench bench(effect("vec2 p = floor(pixel); float f = p.x * p.x - p.x * p.y;"
                             "return vec4(dFdx(f) + 70.0, -dFdy(f), fwidth(p.x + 2.0 * p.y), 255) / 255.0;"),
                      canvas);
    for (const PixelRect region : {PixelRect{0, 0, 75, 70}, {3, 1, 71, 68}, {8, 5, 1, 1}}) {
        bench.plan.passes[0].region = bench.plan.batches[0].clip = region;
        expect_pixels(bench, [](int x, int y) { return opaque(2 * (x & ~1) + 1 - y + 70, x, 3); });
    }
}

TEST(Derivatives, AreZeroWhereTheNeighbourHasGoneAnotherWay) {
    const ShaderBench bench(
        effect("if (pixel.x < 5.0) { discard; } return vec4(dFdx(pixel.x), dFdy(pixel.y), 0, 1);"), canvas);
    expect_pixels(bench, [](int x, int) { return x < 5 ? 0 : opaque(x == 5 ? 0 : 255, 255); });
}

TEST(ShaderImages, AreTheFrameAloneUnderEachWrap) {
    ShaderBench bench(effect("return Texel(tex, (pixel - vec2(20, 30)) / vec2(textureSize(tex, 0)));"),
                      canvas, {40, 40});
    number_texels(bench.picture);
    bench.look.x = {.offset = 4, .size = 10, .last = 9};
    bench.look.y = {.offset = 7, .size = 6, .last = 5};
    const auto wrapped = [](int i, int size, Wrap wrap) {
        const int turn = (i + 60 * size) % (2 * size);
        return wrap == Wrap::clamp    ? std::clamp(i, 0, size - 1)
               : wrap == Wrap::repeat ? turn % size
                                      : std::min(turn, 2 * size - 1 - turn);
    };
    for (const plan::Sampling sampling : {plan::Sampling::nearest, plan::Sampling::linear}) {
        for (const Wrap wrap : {Wrap::clamp, Wrap::repeat, Wrap::mirror}) {
            bench.plan.textures[1] = {&bench.picture, plan::none, sampling, sampling, wrap, wrap};
            expect_pixels(bench, [&](int x, int y) {
                return opaque(3 * (4 + wrapped(x - 20, 10, wrap)), 3 * (7 + wrapped(y - 30, 6, wrap)));
            });
        }
    }
    bench.look.x.bordered = bench.look.y.bordered = true;
    bench.plan.textures[1] = {&bench.picture};
    expect_pixels(bench, [](int x, int y) {
        return x >= 20 && x < 30 && y >= 30 && y < 36 ? opaque(3 * (x - 16), 3 * (y - 23)) : 0;
    });
}

TEST(ShaderImages, AreFilteredWithMoreThanEightBits) {
    // The texels rise by 3 a step, and this reads a quarter and a half of the way, swapping the axes in part.
    for (const std::string place : {"pixel", "pixel.yx"}) {
        ShaderBench bench(effect("vec2 at = " + place +
                                 "; vec4 c = Texel(tex, (at + vec2(0.25, 0.5)) / 80.0) * 255.0;"
                                 "return vec4((c.rg - 3.0 * floor(at)) * 100.0, 0, 255) / 255.0;"),
                          canvas, {80, 80});
        number_texels(bench.picture);
        expect_pixels(bench, [](int, int) { return opaque(75, 150); });
    }
}

TEST(ShaderImages, TakeEveryFormOfRead) {
    const std::string at = "(pixel + vec2(2, 1)) / 80.0";
    for (const std::string& read :
         std::vector<std::string>{"textureLod(tex, " + at + ", 3.0)", "texture(tex, " + at + ", 1.0)",
                                  "textureGrad(tex, " + at + ", vec2(1), vec2(1))",
                                  "textureProj(tex, vec3(pixel + vec2(2, 1), 80))",
                                  "textureProj(tex, vec4(pixel + vec2(2, 1), 7, 80))",
                                  "textureOffset(tex, pixel / 80.0, ivec2(2, 1))",
                                  "textureLodOffset(tex, pixel / 80.0, 0.0, ivec2(2, 1))",
                                  "texelFetch(tex, ivec2(pixel) + ivec2(2, 1), 0)",
                                  "texelFetchOffset(tex, ivec2(pixel), 0, ivec2(2, 1))",
                                  ("vec4(textureGather(tex, (pixel + vec2(1.5, 0.5)) / 80.0).z, "
                                   "textureGather(tex, uv * vec2(75, 70) / "
                                   "80.0, 1).x, 0, 1)")}) {
        SCOPED_TRACE(read);
        ShaderBench bench(effect("return " + read + ";"), canvas, {80, 80});
        number_texels(bench.picture);
        expect_pixels(bench, [](int x, int y) { return opaque(3 * (x + 2), 3 * (y + 1)); });
    }
}

TEST(ShaderImages, AfterTheFirstHaveTheirOwnFrameAndSize) {
    ShaderBench bench(effect("return texelFetch(other, ivec2(pixel) - 1, 0) + "
                             "vec4(0, 0, textureSize(other, 0).y, 0) / 255.0;",
                             "uniform Image other;"),
                      canvas, {40, 40});
    number_texels(bench.picture);
    bench.plan.images = {{0, {.offset = 2, .size = 30, .last = 29}, {.offset = 5, .size = 9, .last = 8}}};
    bench.plan.shadings[0].images = {0, 1};
    expect_pixels(bench, [](int x, int y) {
        return opaque(3 * (2 + std::clamp(x - 1, 0, 29)), 3 * (5 + std::clamp(y - 1, 0, 8)), 9);
    });
}

TEST(ShaderImages, SumInALoopAsABlurDoes) {
    ShaderBench bench(effect("vec4 sum = vec4(0);"
                             "for (int i = -reach; i <= reach; ++i) {"
                             "    sum += Texel(tex, uv + vec2(i, -i) / vec2(75, 70)) * (1.0 / 3.0);"
                             "}"
                             "return sum;",
                             "uniform int reach = 1;"),
                      canvas, canvas);
    number_texels(bench.picture);
    const auto sum = [](int i, int size) { return std::max(i - 1, 0) + i + std::min(i + 1, size - 1); };
    expect_pixels(bench, [&](int x, int y) { return opaque(sum(x, canvas.width), sum(y, canvas.height)); });
}

TEST(ShaderThreads, AllocateNothingOnceAProgramHasRun) {
    const ShaderBench bench(effect("if (uv.x < uv.y) { discard; } return Texel(tex, uv);"), {200, 200});
    for (const std::string simd : {"scalar", "best"}) {
        const auto executor = cpu::make_executor(simd, 3);
        executor->execute(bench.plan);
        EXPECT_EQ(count_allocations([&] { executor->execute(bench.plan); }), 0) << simd;
    }
}

} // namespace
} // namespace diorama::test

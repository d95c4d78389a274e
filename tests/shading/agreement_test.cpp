#include "render/dice.hpp"
#include "shader/snippets.hpp"
#include "support/backends.hpp"

#include <diorama/draw/effect.hpp>
#include <diorama/draw/material.hpp>

#include <fmt/core.h>

#include <cmath>
#include <functional>
#include <set>

namespace diorama::test {

using namespace internal;

namespace {

namespace fs = std::filesystem;

constexpr Size canvas{64, 48};

/// Smooth, so that a GPU's coarser filtering stays within a level, and in no way symmetric.
Image hills(Size size, bool translucent) {
    Image image(size);
    const auto wave = [](double x) {
        return static_cast<std::uint8_t>(std::lround(128 + 110 * std::sin(x)));
    };
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image(x, y) = {wave(x * 0.3), wave(y * 0.25 + x * 0.1), wave(2 + x * 0.13 - y * 0.2),
                           static_cast<std::uint8_t>(translucent ? 255 - 2 * y : 255)};
        }
    }
    return image;
}

bool suits_a_material(const Shader& made) {
    const auto is_for_effects = [](const shader::Image& image) { return image.given > shader::Given::own; };
    return program_of(made).steps.size() == 1 &&
           std::ranges::none_of(program_of(made).images, is_for_effects);
}

/// Our own shader files, and the built-ins with values that make them do something.
std::vector<EffectPass> every_shader() {
    std::vector<EffectPass> passes;
    const fs::directory_iterator folder(DIORAMA_SOURCE_DIR "/tests/shading/shaders");
    for (const fs::path& path : std::set<fs::path>(begin(folder), end(folder))) {
        passes.push_back({Shader::load(path)});
    }
    EXPECT_GE(passes.size(), 25U);
    for (const std::string_view name : Shader::built_in_names()) {
        Uniforms uniforms;
        if (name == "flash" || name == "dissolve") {
            uniforms = {{"amount", 0.3}};
        } else if (name == "color_grade") {
            uniforms = {{"exposure", 0.4}, {"contrast", 1.1}, {"gamma", 0.8}, {"saturation", 0.7}};
        } else if (name == "palette") {
            uniforms = {{"from", Color(0.5F, 0.5F, 0.5F)}, {"to", Color(1, 0, 0)}, {"tolerance", 0.29}};
        }
        passes.push_back({Shader::built_in(name), uniforms});
    }
    return passes;
}

class Agreement : public ::testing::Test {
protected:
    /// Calls check(frame) with each shader on a turned sprite, if it can be a material. It is then put on a
    /// layer if it cannot, or if `in_both_uses`.
    void with_every_shader(bool in_both_uses, const std::function<void(const Frame&)>& check) {
        const Image plain = reference.render(scene({}));
        for (EffectPass pass : every_shader()) {
            SCOPED_TRACE(pass.shader.name());
            if (std::ranges::count(pass.shader.uniforms(), "other", &DeclaredUniform::name) != 0) {
                pass.uniforms.set("other", ground_);
            }
            if (suits_a_material(pass.shader)) {
                SCOPED_TRACE("as a material");
                const Frame frame =
                    scene(resources.add_material({.shader = pass.shader, .uniforms = pass.uniforms}));
                EXPECT_GT(compare(reference.render(frame), plain, 3).pixels, 50);
                check(frame);
                if (!in_both_uses) {
                    continue;
                }
            }
            Frame frame = scene({});
            frame.set_effect(layer::entities, {.passes = {pass}, .scope = EffectScope::layer});
            EXPECT_GT(compare(reference.render(frame), plain, 3).pixels, 50);
            check(frame);
        }
    }

    Resources resources;
    Renderer reference{options_for(Painter::scalar)};

private:
    Frame scene(MaterialId material) {
        Frame frame(resources, {.size = canvas});
        frame.set_time(0.7);
        frame.draw({.texture = ground_, .position = {32, 24}, .size = canvas.vec(), .layer = layer::terrain});
        frame.draw({.texture = sheet_,
                    .frame = PixelRect{3, 2, 32, 24},
                    .position = {33, 25},
                    .rotation = degrees(8),
                    .scale = {1.6, 1.6},
                    .color = {1, 0.9F, 0.8F},
                    .material = material,
                    .custom = {0.1, 0.5, 0.9, 1}});
        return frame;
    }

    TextureId ground_ = resources.add_texture(hills({24, 20}, false));
    TextureId sheet_ = resources.add_texture(hills({40, 30}, true));
};

TEST_F(Agreement, EveryInstructionSetGivesTheScalarBytes) {
    std::vector<Renderer> renderers;
    for (const std::string& set : Renderer::instruction_sets()) {
        renderers.emplace_back(RendererOptions{.threads = 2, .simd = set, .log = fail_on_error});
    }
    with_every_shader(true, [&](const Frame& frame) {
        const Image expected = reference.render(frame);
        for (Renderer& renderer : renderers) {
            EXPECT_TRUE(same_picture(renderer.render(frame), expected)) << &renderer - renderers.data();
        }
    });
}

#ifdef DIORAMA_HAS_VULKAN
TEST_F(Agreement, VulkanIsWithinTwoLevelsButForEdges) {
    Renderer vulkan(options_for(Painter::vulkan));
    // A driver is slow to build each pipeline.
    with_every_shader(false, [&](const Frame& frame) {
        EXPECT_TRUE(
            same_picture(vulkan.render(frame), reference.render(frame), {.levels = 2, .outliers = 0.005}));
    });
}
#endif

/// A float from 0 to 1, as GLSL and as a function of uv. No operation has a jump or a steep slope, so that
/// rounding stays far below a level.
struct Expression {
    std::string glsl;
    std::function<double(Vec2)> value;
};

struct Operation {
    std::string_view glsl;
    double (*value)(double a, double b, double c);
};

double smooth(double t) {
    return t * t * (3 - 2 * t);
}

const std::vector<Operation> operations{
    {"(a + b) * 0.5", [](double a, double b, double) { return (a + b) / 2; }},
    {"abs(a - b)", [](double a, double b, double) { return std::abs(a - b); }},
    {"1 - a * b", [](double a, double b, double) { return 1 - a * b; }},
    {"a / (1 + b)", [](double a, double b, double) { return a / (1 + b); }},
    {"mix(a, b, c)", [](double a, double b, double c) { return a + (b - a) * c; }},
    {"max(min(a, b), c * c)", [](double a, double b, double c) { return std::max(std::min(a, b), c * c); }},
    {"a < b ? b - a : (a - b) * c", [](double a, double b, double c) { return a < b ? b - a : (a - b) * c; }},
    {"clamp(a + b - c, 0, 1)", [](double a, double b, double c) { return std::clamp(a + b - c, 0.0, 1.0); }},
    {"smoothstep(0, 1 + b, a)", [](double a, double b, double) { return smooth(a / (1 + b)); }},
    {"0.5 + 0.5 * sin(5 * a - b)",
     [](double a, double b, double) { return 0.5 + 0.5 * std::sin(5 * a - b); }},
    {"abs(cos(3 * a))", [](double a, double, double) { return std::abs(std::cos(3 * a)); }},
    {"exp(-2 * a)", [](double a, double, double) { return std::exp(-2 * a); }},
    {"log2(1 + a)", [](double a, double, double) { return std::log2(1 + a); }},
    {"pow(0.2 + 0.8 * a, 2 * b)", [](double a, double b, double) { return std::pow(0.2 + 0.8 * a, 2 * b); }},
    {"sqrt(0.1 + 0.9 * a)", [](double a, double, double) { return std::sqrt(0.1 + 0.9 * a); }},
    {"atan(a, 0.7 + b)", [](double a, double b, double) { return std::atan2(a, 0.7 + b); }},
    {"abs(2 * fract(a + b) - 1)",
     [](double a, double b, double) { return std::abs(2 * std::fmod(a + b, 1) - 1); }},
    {"abs(mod(a - 2 * b, 2) - 1)",
     [](double a, double b, double) { return std::abs(std::fmod(a - 2 * b + 4, 2) - 1); }},
    {"length(vec3(a, b, c)) / 1.75", [](double a, double b, double c) { return std::hypot(a, b, c) / 1.75; }},
    {"normalize(vec3(a, 1, c)).x", [](double a, double, double c) { return a / std::hypot(a, 1.0, c); }},
    {"(mat2(a, b, c, 1) * vec2(0.25, 0.75)).x",
     [](double a, double, double c) { return 0.25 * a + 0.75 * c; }},
    {"abs(cross(vec3(a, b, 0), vec3(c, 1, 0)).z)",
     [](double a, double b, double c) { return std::abs(a - b * c); }},
};

Expression random_expression(Dice& dice, int depth) {
    if (depth == 0) {
        const double constant = dice.whole(0, 16) / 16.0;
        return dice.among<Expression>({{"uv.x", [](Vec2 uv) { return uv.x; }},
                                       {"uv.y", [](Vec2 uv) { return uv.y; }},
                                       {"dio_Time", [](Vec2) { return 0.75; }},
                                       {fmt::format("{:.4f}", constant), [=](Vec2) { return constant; }}});
    }
    const std::size_t chosen = dice.whole(0, static_cast<int>(operations.size()) - 1);
    const Expression a = random_expression(dice, depth - 1);
    const Expression b = random_expression(dice, dice.whole(0, depth - 1));
    const Expression c = random_expression(dice, dice.whole(0, depth / 2));
    return {fmt::format("op{}({}, {}, {})", chosen, a.glsl, b.glsl, c.glsl),
            [=](Vec2 uv) { return operations[chosen].value(a.value(uv), b.value(uv), c.value(uv)); }};
}

DIORAMA_PICTURE_SUITE(RandomExpressions);

TEST_P(RandomExpressions, GiveWhatDoublesDoAndTheScalarBytesOnACpu) {
    std::string functions;
    for (const Operation& operation : operations) {
        functions += fmt::format("float op{}(float a, float b, float c) {{ return {}; }}\n",
                                 &operation - operations.data(), operation.glsl);
    }
    Renderer reference(options_for(Painter::scalar));
    for (int seed = 0; seed < (on_gpu() ? 8 : 24); ++seed) {
        Dice dice(seed);
        const std::array channels{random_expression(dice, 4), random_expression(dice, 4),
                                  random_expression(dice, 3)};
        const std::string body =
            fmt::format("return vec4({}, {}, {}, 1);", channels[0].glsl, channels[1].glsl, channels[2].glsl);
        Image expected({19, 11});
        for (int y = 0; y < expected.height(); ++y) {
            for (int x = 0; x < expected.width(); ++x) {
                const auto level = [&](const Expression& channel) {
                    return static_cast<std::uint8_t>(
                        std::lround(255 * channel.value(Vec2(x + 0.5, y + 0.5) / expected.size().vec())));
                };
                expected(x, y) = {level(channels[0]), level(channels[1]), level(channels[2]), 255};
            }
        }
        Frame frame(resources, {.size = expected.size()});
        frame.set_time(0.75);
        frame.add_post({compiled(functions, body)});
        const Image drawn = render(frame);
        EXPECT_TRUE(same_picture(drawn, expected, {.levels = 1})) << body;
        EXPECT_TRUE(same_picture(drawn, reference.render(frame), within())) << body;
    }
}

} // namespace
} // namespace diorama::test

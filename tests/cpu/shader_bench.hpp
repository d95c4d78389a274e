#pragma once

#include "cpu/backend.hpp"
#include "shader/program.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

namespace diorama::test {

using namespace internal;

/// A plan of one quad that covers the canvas and shows a picture through a shader. It runs on every
/// instruction set, and a test fails unless all give the same bytes.
class ShaderBench {
public:
    using Pixels = std::vector<std::uint32_t>;

    ShaderBench(const std::string& source, Size canvas, Size picture_size = {1, 1})
        : shader(Shader::compile(source, {.file = "test.glsl"})), picture(picture_size) {
        const shader::Program& program = *shader::Slot::of(shader).program;
        look = {.u_right = 1.0 * picture_size.width,
                .v_bottom = 1.0 * picture_size.height,
                .x = {.size = picture_size.width, .last = picture_size.width - 1},
                .y = {.size = picture_size.height, .last = picture_size.height - 1},
                .texture = 1};
        quad.x_axis[0] = static_cast<float>(canvas.width);
        quad.y_axis[1] = static_cast<float>(canvas.height);
        quad.color = 0xffffffff;
        const PixelRect all{0, 0, canvas.width, canvas.height};
        plan.passes = {{.canvas = canvas, .region = all, .batches = {0, 1}}};
        plan.batches = {{.runs = {0, 1}, .clip = all, .shading = 0}};
        plan.runs = {{.looks = &look, .quads = &quad, .items = {0, 1}}};
        plan.items = {0};
        plan.placements = {{}};
        plan.textures = {{&picture}, {&picture}};
        plan.words = program.defaults;
        plan.shadings = {{&program, {0, static_cast<std::uint32_t>(plan.words.size())}, {}, false}};
    }

    ShaderBench(const ShaderBench&) = delete;
    ShaderBench& operator=(const ShaderBench&) = delete;

    /// Premultiplied, row by row over the pass's region.
    [[nodiscard]] Pixels draw_with(const std::string& simd, int threads = 1) const {
        const Size size = plan.passes[0].region.size();
        Pixels pixels(size.area(), 0xdeadbeef);
        cpu::make_executor(simd, threads)
            ->execute(plan, {pixels.data(), static_cast<std::size_t>(size.width)});
        return pixels;
    }

    [[nodiscard]] Pixels draw() const {
        Pixels reference = draw_with("scalar");
        for (const std::string& simd : cpu::instruction_sets()) {
            const Pixels pixels = simd == "scalar" ? reference : draw_with(simd);
            const auto [ours, theirs] = std::ranges::mismatch(pixels, reference);
            if (ours != pixels.end()) {
                ADD_FAILURE() << simd << " gives pixel " << ours - pixels.begin() << " as " << std::hex
                              << *ours << ", and the reference as " << *theirs;
            }
        }
        return reference;
    }

    Shader shader;
    draw::Picture picture;
    draw::Look look;
    draw::Quad quad{};
    plan::Plan plan;
};

/// What the GLSL statements in `body` return, as a uint, for each int i under `count`. The compiler cannot
/// know i, nor the uniforms `zero` and `one`.
inline std::vector<std::uint32_t> words_from(const std::string& body, int count,
                                             const std::string& declarations = "") {
    const ShaderBench::Pixels pixels = ShaderBench("uniform float zero = 0.0;\nuniform float one = 1.0;\n" +
                                                       declarations + "\nuint test(int i) {\n" + body + R"(
}
vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    uint bits = test(int(pixel.x)) >> (pixel.y < 1.0 ? 0 : 16);
    return vec4(bits & 255u, bits >> 8 & 255u, 0, 255) / 255.0;
})",
                                                   {count, 2})
                                           .draw();
    std::vector<std::uint32_t> words(count);
    for (int i = 0; i < count; ++i) {
        words[i] = (pixels[i] & 0xffff) | pixels[count + i] << 16;
    }
    return words;
}

/// As words_from(), for a float expression of i.
inline std::vector<float> reals_from(const std::string& expression, int count,
                                     const std::string& declarations = "") {
    std::vector<float> reals;
    for (const std::uint32_t word :
         words_from("return floatBitsToUint(" + expression + ");", count, declarations)) {
        reals.push_back(std::bit_cast<float>(word));
    }
    return reals;
}

} // namespace diorama::test

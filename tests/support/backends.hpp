#pragma once

#include "support/pictures.hpp"

#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/render/renderer.hpp>

#include <gtest/gtest.h>

#include <cstdint>
#include <optional>
#include <ostream>
#include <string_view>

namespace diorama::test {

/// A way to fill pixels.
enum class Painter : std::uint8_t { scalar, cpu, vulkan };

inline void PrintTo(Painter painter, std::ostream* out) {
    *out << (painter == Painter::scalar ? "scalar" : painter == Painter::cpu ? "cpu" : "vulkan");
}

/// A Log for which any error fails the running test.
inline void fail_on_error(Severity severity, std::string_view line) {
    if (severity == Severity::error) {
        ADD_FAILURE() << "the renderer logged: " << line;
    }
}

/// Vulkan runs with its validation layer. A missing driver or layer makes the Renderer throw, and so fails.
inline RendererOptions options_for(Painter painter) {
    return {.backend = painter == Painter::vulkan ? Backend::vulkan : Backend::cpu,
            .threads = 2,
            .simd = painter == Painter::scalar ? "scalar" : "best",
            .validate = painter == Painter::vulkan,
            .log = fail_on_error};
}

/// The fixture of a picture test, which is written once and runs on every backend:
///
///     DIORAMA_PICTURE_SUITE(Sprites);
///     TEST_P(Sprites, AreWhiteWithNoTexture) {
///         Frame frame(resources, {.size = {8, 8}});
///         frame.draw({.position = {4, 4}});
///         EXPECT_TRUE(same_picture(render(frame), Image({8, 8}, {255, 255, 255, 255})));
///     }
class PictureTest : public ::testing::TestWithParam<Painter> {
protected:
    Renderer& renderer() { return renderer_ ? *renderer_ : renderer_.emplace(options_for(GetParam())); }

    Image render(const Frame& frame) { return renderer().render(frame); }

    [[nodiscard]] static bool on_gpu() { return GetParam() == Painter::vulkan; }

    /// `cpu_levels` on the CPU. A GPU may be two levels further off, and one more for every four translucent
    /// draws stacked on a pixel.
    [[nodiscard]] static Tolerance within(int cpu_levels = 0, int stacked = 0) {
        return {.levels = cpu_levels + (on_gpu() ? 2 + stacked / 4 : 0)};
    }

    /// As within(), for pictures with rotated edges or texel boundaries, where 0.5% of a GPU's may differ.
    [[nodiscard]] static Tolerance but_for_edges(int cpu_levels = 0, int stacked = 0) {
        return {.levels = within(cpu_levels, stacked).levels, .outliers = on_gpu() ? 0.005 : 0};
    }

    Resources resources;

private:
    std::optional<Renderer> renderer_;
};

inline auto every_painter() {
#ifdef DIORAMA_HAS_VULKAN
    return ::testing::Values(Painter::scalar, Painter::cpu, Painter::vulkan);
#else
    return ::testing::Values(Painter::scalar, Painter::cpu);
#endif
}

} // namespace diorama::test

/// Runs the TEST_Ps of a fixture derived from PictureTest as Fixture.Test/scalar, /cpu and /vulkan.
#define DIORAMA_ON_EVERY_BACKEND(Fixture)                                                                    \
    INSTANTIATE_TEST_SUITE_P(, Fixture, ::diorama::test::every_painter(), ::testing::PrintToStringParamName())

/// Declares a suite of picture tests that needs no fixture of its own.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a class's name
#define DIORAMA_PICTURE_SUITE(Suite)                                                                         \
    class Suite : public ::diorama::test::PictureTest {};                                                    \
    DIORAMA_ON_EVERY_BACKEND(Suite)
// NOLINTEND(bugprone-macro-parentheses)

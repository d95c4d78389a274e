#include "random_scene.hpp"
#include "stage.hpp"

namespace diorama::test {
namespace {

/// Hundreds of sprites on whole pixels, of every width and piled deep: what skipping hidden pixels is for.
Frame crowd(Resources& resources, int seed) {
    Dice dice(seed);
    Frame frame(resources, {.size = {dice.whole(130, 200), dice.whole(65, 135)}},
                {.background = dice.among({colors::transparent, dice.color()})});
    std::vector<TextureId> textures(12);
    for (TextureId& texture : textures) {
        const Size size{dice.among({dice.whole(1, 70), dice.whole(14, 34)}), dice.whole(1, 40)};
        const Image image = dice.one_in(5)   ? lace(size)
                            : dice.one_in(4) ? confetti(size)
                                             : blob(size, size.width);
        texture = resources.add_texture(image, dice.among({Filter::nearest, Filter::linear}));
    }
    // Some crowds are all of one sort, which keeps a fast path busy; others mix in what interrupts it.
    const int rarity = seed % 2 == 0 ? 1'000'000 : 12;
    const bool turning = seed % 4 >= 2;
    const Color tint = seed % 5 == 4 ? colors::white.with_alpha(0.6) : colors::white;
    frame.add_mask({.texture = textures[0], .position = {70, 40}, .size = Vec2(90, 60)},
                   {.alpha_cutoff = 0.5F});
    for (int i = 0; i < 400; ++i) {
        frame.draw(
            {.texture = dice.among(textures),
             .position = {dice.whole(-20, 200), dice.whole(-20, 135)},
             .rotation = degrees(turning && dice.one_in(2) ? dice.real(0, 360) : 0),
             .scale = turning || dice.one_in(rarity)
                          ? dice.among({Vec2(1, 1), Vec2(2, 2), dice.point(0.5, 2)})
                          : Vec2(1, 1),
             .pivot = {0, 0},
             .flip_x = dice.one_in(rarity),
             .flip_y = dice.one_in(rarity),
             .color =
                 dice.one_in(rarity) ? dice.color().with_alpha(dice.among({1.0, 0.999, 0.5, 0.0})) : tint,
             .order = 1,
             .material = dice.one_in(rarity) ? static_cast<Blend>(dice.whole(0, 3)) : Blend::alpha,
             .masked = dice.one_in(rarity) ? dice.among({Masked::inside, Masked::outside}) : Masked::none,
             .clip_rect = dice.one_in(rarity) ? std::optional(Rect{dice.point(0, 90), dice.point(0, 90)})
                                              : std::nullopt});
    }
    return frame;
}

/// Thousands of copies of a few sprites, in runs of one colour and blend: what stamps are for.
Frame swarm(Resources& resources, int seed) {
    Dice dice(seed);
    Frame frame(resources, {.size = {dice.whole(130, 200), dice.whole(65, 135)}},
                {.background = dice.color()});
    std::vector<Sprite> kinds(4);
    for (Sprite& kind : kinds) {
        const Size size{dice.among({1, 8, 64, dice.whole(2, 63)}),
                        dice.among({128, dice.whole(1, 30), dice.whole(1, 30)})};
        kind = {.texture = resources.add_texture(dice.one_in(3) ? lace(size) : blob(size), Filter::nearest)};
    }
    for (int run = 0; run < 6; ++run) {
        const Blend blend =
            dice.among({Blend::alpha, Blend::alpha, Blend::alpha, Blend::additive, Blend::multiply});
        const Color color =
            dice.among({colors::white, colors::white, dice.color(), dice.color().with_alpha(1)});
        const bool motley = dice.one_in(4);
        std::vector<Instance> instances(dice.among({80, 80, 700}));
        for (Instance& instance : instances) {
            instance = {.kind = static_cast<std::uint32_t>(dice.whole(0, 3)),
                        .position = dice.point(-30, 230),
                        .color = motley ? dice.color().with_alpha(dice.among({1.0, 0.5})) : color};
        }
        for (Sprite& kind : kinds) {
            kind.material = blend;
        }
        frame.draw(kinds, instances);
    }
    return frame;
}

/// Pixel art with a few large sprites on each of several parallax layers, under a gliding camera.
Frame backdrops(Resources& resources, int seed) {
    Dice dice(seed);
    const int scale = dice.whole(1, 5);
    const Size view{dice.whole(150, 200) / scale, dice.whole(80, 140) / scale};
    Frame frame(resources,
                {.size = {view.width * scale + dice.whole(0, 3), view.height * scale + dice.whole(0, 3)}},
                {.size = view.vec(),
                 .integer = true,
                 .pixel_art = true,
                 .background = dice.color(),
                 .y_up = dice.one_in(4)});
    frame.set_camera({.position = dice.point(-9, 9)});
    for (int layer = 0; layer < 4; ++layer) {
        frame.layers()[layer].parallax = {dice.real(0, 1), dice.among({1.0, 1.0, dice.real(0, 1)})};
        const Size size{dice.whole(10, view.width), dice.whole(5, view.height)};
        const Image image = dice.one_in(3) ? lace(size) : dice.one_in(3) ? confetti(size) : blob(size);
        const TextureId texture = resources.add_texture(image);
        const Vec2 first = dice.among({dice.point(-20, 20), Vec2(-7.5, 0.5)});
        const int step = size.width - dice.among({0, 0, -3, 4});
        for (int i = -1; i < 2; ++i) {
            frame.draw({.texture = texture,
                        .position = first + Vec2(i * step, 0),
                        .flip_x = dice.one_in(20),
                        .color = dice.among({colors::white, colors::white, dice.color()}),
                        .layer = layer});
        }
    }
    return frame;
}

/// Sprites and triangles that are huge, tiny, thin or flat, where number formats run out.
Frame extremes(Resources& resources, int seed) {
    Dice dice(seed);
    Frame frame(resources, {.size = {70, 66}});
    frame.layers()[layer::entities].sort = seed % 4 == 3 ? Sort::depth : Sort::z;
    frame.set_camera({.zoom = dice.among({1.0, 1.0, 1e-3, 1e4}),
                      .projection = seed % 2 == 0 ? Projection::orthographic : Projection::perspective,
                      .pitch = degrees(dice.among({0.0, 45.0, 89.0}))});
    const auto magnitude = [&] {
        return dice.among({0.0, 1e-30, 1e-4, 0.02, 1.0, 1.0, 3.0, 3.0, 500.0, 1e6, 1e12, 1e30}) *
               dice.among({1, -1});
    };
    for (int i = 0; i < 24; ++i) {
        const Sampler sampler{dice.among({Filter::nearest, Filter::linear, Filter::mipmap}),
                              static_cast<Wrap>(dice.whole(0, 2))};
        const TextureId texture =
            resources.add_texture(lace({dice.among({1, 9, 300}), dice.among({1, 7})}, i), sampler);
        const Color color = dice.color();
        frame.draw({.texture = texture,
                    .position = {dice.point(-30, 30), dice.among({0.0, 0.0, 57.0, -900.0})},
                    .rotation = degrees(dice.among({0.0, 1e-7, 90.0, 45.0, dice.real(0, 360), 1e18})),
                    .scale = {magnitude(), magnitude()},
                    .uv_offset = dice.one_in(4) ? Vec2{magnitude(), magnitude()} : Vec2(),
                    .uv_scale = dice.one_in(4) ? Vec2{magnitude(), magnitude()} : Vec2(1, 1),
                    .tile_size = dice.one_in(6) ? Vec2(std::abs(magnitude()), 3) : Vec2(),
                    .color = color,
                    .material = seed % 5 == 2 ? resources.add_material(random_shaded_material(dice, texture))
                                              : MaterialId(Blend::alpha)});
        const auto corner = [&] {
            return Vertex{dice.point(-9, 9) * magnitude(), dice.point(0, 1) * magnitude(), color};
        };
        if (i % 4 == 0) {
            frame.draw_triangles({std::array{corner(), corner(), corner()}, {}, texture});
        }
    }
    return frame;
}

struct Family {
    const char* name;
    Frame (*make)(Resources&, int seed);
    int scenes;
    int stack; ///< Translucent draws on a pixel, at most.
};

void PrintTo(const Family& family, std::ostream* out) {
    *out << family.name;
}

constexpr Family mixed_family{"mixed", random_scene, 60, random_scene_stack};
constexpr Family crowd_family{"crowds", crowd, 20, 24};

/// The bytes as they are drawn: turning them into straight alpha could hide a difference.
std::vector<std::uint32_t> bytes_of(Renderer& renderer, const Frame& frame) {
    std::vector<std::uint32_t> words(frame.output().size.area(), 0xdeadbeef);
    renderer.draw(frame, {words.data(), frame.output().size});
    return words;
}

class SameBytes : public ::testing::TestWithParam<Family> {};
INSTANTIATE_TEST_SUITE_P(, SameBytes,
                         ::testing::Values(mixed_family, crowd_family, Family{"swarms", swarm, 12},
                                           Family{"backdrops", backdrops, 40},
                                           Family{"extremes", extremes, 40}),
                         ::testing::PrintToStringParamName());

TEST_P(SameBytes, FromTheScalarReferenceAndEveryInstructionSetWithOneTwoAndSevenThreads) {
    Renderer reference(options_for(Painter::scalar));
    std::vector<std::string> sets = Renderer::instruction_sets();
    sets.pop_back();
    std::vector<Renderer> renderers;
    for (const std::string& set : sets) {
        for (const int threads : {1, 2, 7}) {
            renderers.emplace_back(RendererOptions{.threads = threads, .simd = set, .log = fail_on_error});
        }
    }
    int varied = 0;
    for (int seed = 0; seed < GetParam().scenes; ++seed) {
        Resources resources;
        const Frame frame = GetParam().make(resources, seed);
        const std::vector<std::uint32_t> expected = bytes_of(reference, frame);
        varied += std::ranges::min(expected) != std::ranges::max(expected) ? 1 : 0;
        for (Renderer& renderer : renderers) {
            ASSERT_TRUE(bytes_of(renderer, frame) == expected)
                << "seed " << seed << ", " << renderer.device() << ", " << renderer.threads()
                << " threads: " << same_picture(renderer.render(frame), reference.render(frame)).message();
        }
    }
    EXPECT_GE(varied, GetParam().scenes * 2 / 3) << "too many of the pictures are blank to show anything";
}

#ifdef DIORAMA_HAS_VULKAN

class VulkanAgrees : public ::testing::TestWithParam<Family> {};
INSTANTIATE_TEST_SUITE_P(, VulkanAgrees, ::testing::Values(mixed_family, crowd_family),
                         ::testing::PrintToStringParamName());

TEST_P(VulkanAgrees, WithTheCpuBackendButForHalfAPercentOfPixels) {
    Renderer cpu(options_for(Painter::cpu));
    Renderer vulkan(options_for(Painter::vulkan));
    for (int seed = 0; seed < GetParam().scenes; ++seed) {
        if (GetParam().make == random_scene && !suits_a_gpu(seed)) {
            continue;
        }
        Resources resources;
        const Frame frame = GetParam().make(resources, seed);
        EXPECT_TRUE(same_picture(vulkan.render(frame), cpu.render(frame), {2 + GetParam().stack / 4, 0.005}))
            << seed;
    }
}

/// A GPU's floats cannot give these pixels exactly, but it must take the frames without a complaint.
TEST(VulkanSurvives, ExtremeScenesAndThenDrawsRightly) {
    Renderer vulkan(options_for(Painter::vulkan));
    Resources resources;
    for (int seed = 0; seed < 40; ++seed) {
        vulkan.draw(extremes(resources, seed));
    }
    Frame frame(resources, {.size = {2, 1}});
    frame.draw(block({1, 0, 1, 1}, red));
    EXPECT_TRUE(same_picture(vulkan.render(frame), sketch({".r"})));
}

#endif

} // namespace
} // namespace diorama::test

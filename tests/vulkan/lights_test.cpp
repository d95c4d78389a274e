#include "support/numbered.hpp"
#include "vulkan/shim.hpp"

#include <diorama/draw/caster.hpp>
#include <diorama/draw/light.hpp>
#include <diorama/draw/sprite_chunk.hpp>

#include <random>

// A GPU makes light maps in another way than the software device, which is made to pass for one here.
namespace diorama::test {
namespace {

Shim* running = nullptr;

void describe_as_gpu(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
    running->real.GetPhysicalDeviceProperties(device, properties);
    properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

class LightMaps : public ::testing::TestWithParam<bool> {
protected:
    LightMaps() {
        if (GetParam()) {
            running = &shim;
            shim.replacements["vkGetPhysicalDeviceProperties"] =
                reinterpret_cast<PFN_vkVoidFunction>(describe_as_gpu);
        }
        shim.start();
        frame.set_ambient({0.1, 0.15, 0.2});
    }

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(random() % 1024) / 1024;
    }
    Transform somewhere() {
        return {.position = {between(0, 150), between(0, 100)}, .rotation = degrees(between(0, 360))};
    }

    /// Its normals lean to the left and to the top by as much as its texels are from that corner.
    TextureId add_mapped_texture(int width) {
        Image normals({width, 16});
        for (int y = 0; y < 16; ++y) {
            for (int x = 0; x < width; ++x) {
                normals(x, y) = {static_cast<std::uint8_t>(200 - x % 16 * 9),
                                 static_cast<std::uint8_t>(60 + y * 9), 220, 255};
            }
        }
        const TextureId texture = resources.add_texture(numbered({width, 16}));
        resources.set_maps(texture,
                           {.normal = resources.add_texture(normals),
                            .emission = resources.add_texture(Image({width, 16}, {40, 10, 0, 255}))});
        return texture;
    }

    void add_every_kind_of_light() {
        const TextureId cookie = resources.add_texture(numbered({24, 24}), {Filter::linear, Wrap::mirror});
        const Color half{0.5, 0.4, 0.3};
        for (const Light& light :
             {Light{.color = half, .radius = 70},
              Light{.color = half, .radius = 60, .inner = 0.3, .falloff = 0.7},
              Light{.type = LightType::spot,
                    .color = half,
                    .radius = 120,
                    .cone = degrees(200),
                    .inner_cone = degrees(40)},
              Light{.type = LightType::directional, .intensity = 0.2, .softness = 9},
              Light{.radius = 50, .falloff = 1, .cookie = cookie},
              Light{.color = half, .radius = 110, .softness = 6},
              Light{.color = {0, 0.5, 0}, .radius = 90, .layers = {.to = layer::terrain}}}) {
            frame.add_light(light, somewhere());
        }
        for (int i = 0; i < 6; ++i) {
            frame.add_caster({.size = Vec2(12, 7), .height = i % 2 == 0 ? std::optional(20.0) : std::nullopt},
                             somewhere());
        }
    }

    void add_every_kind_of_surface() {
        frame.draw({.position = {75, 50}, .size = Vec2(400, 400), .layer = layer::terrain});
        const MaterialId swapped = resources.add_material(
            {.shader = Shader::compile(
                 "vec4 effect(vec4 c, Image t, vec2 uv, vec2 p) { return Texel(t, uv).bgra; }")});
        for (const TextureId texture :
             {resources.add_texture(numbered({16, 16})), add_mapped_texture(16), add_mapped_texture(1040)}) {
            Sprite sprite{.texture = texture, .frame = PixelRect{0, 0, 16, 16}, .scale = {2, 2}};
            frame.draw(sprite, somewhere());
            sprite.flip_x = true;
            frame.draw(SpriteChunk(resources, {&sprite, 1}), somewhere());
            sprite.facing = Facing::camera;
            sprite.material = swapped;
            frame.draw(sprite, somewhere());
        }
    }

    static constexpr Tolerance close{.levels = 2, .outliers = 0.005};

    std::mt19937 random{5};
    Resources resources;
    Frame frame{resources, {.size = {150, 100}}};
    Shim shim;
};

TEST_P(LightMaps, MatchTheReferenceForEveryLightAndSurface) {
    add_every_kind_of_light();
    add_every_kind_of_surface();
    EXPECT_TRUE(same_picture(shim.render(frame), reference(frame), close));
    frame.set_output({.size = {150, 100}, .region = PixelRect{21, 13, 110, 75}});
    EXPECT_TRUE(same_picture(shim.render(frame), reference(frame), close));
}

TEST_P(LightMaps, MatchTheReferenceUnderPerspective) {
    frame.set_camera({.position = {75, 50},
                      .projection = Projection::perspective,
                      .pitch = degrees(35),
                      .yaw = degrees(15)});
    add_every_kind_of_light();
    add_every_kind_of_surface();
    EXPECT_TRUE(same_picture(shim.render(frame), reference(frame), close));
}

TEST_P(LightMaps, MeetARenderTargetThatHasMaps) {
    const TextureId target = add_mapped_texture(16);
    frame.add_target(target).draw({.color = {0.8, 0.6, 0.4}});
    frame.add_light({.radius = 90, .height = 20}, Transform{.position = {60, 40}});
    frame.draw({.texture = target, .position = {75, 50}, .scale = {4, 4}});
    EXPECT_TRUE(same_picture(shim.render(frame), reference(frame), close));
}

TEST_P(LightMaps, LoseNoneOfAThousandFaintLights) {
    frame.set_ambient({0.4, 0.4, 0.4});
    frame.set_output({.size = {8, 8}});
    frame.draw(Sprite());
    for (int i = 0; i < 1000; ++i) {
        frame.add_light({.intensity = 0.0004, .inner = 0.5}, {});
    }
    EXPECT_TRUE(same_picture(shim.render(frame), Image({8, 8}, {204, 204, 204, 255}), {.levels = 1}));
}

TEST_P(LightMaps, AreMadeOnceForAllTheDrawsOverThemAndKept) {
    frame.add_light({}, {});
    for (int i = 0; i < 20; ++i) {
        frame.draw({.material = i % 2 == 0 ? Blend::alpha : Blend::opaque});
    }
    shim.draw(frame);
    EXPECT_EQ(shim.calls["vkCmdBeginRenderPass"], 2);
    shim.draw(frame);
    const int made = shim.calls["vkCreateImage"] + shim.calls["vkCreateBuffer"];
    shim.draw(frame);
    shim.draw(frame);
    EXPECT_EQ(shim.calls["vkCreateImage"] + shim.calls["vkCreateBuffer"], made);
    EXPECT_EQ(shim.backend().traffic().uploaded_bytes, 0);
}

INSTANTIATE_TEST_SUITE_P(, LightMaps, ::testing::Bool(),
                         [](const auto& each) { return each.param ? "gpu" : "software"; });

} // namespace
} // namespace diorama::test

#pragma once

#include "dice.hpp"

#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>

#include <functional>
#include <vector>

namespace diorama::test {

constexpr bool is_shaded(int seed) {
    return seed % 4 == 1;
}

constexpr bool is_lit(int seed) {
    return seed % 3 == 2;
}

/// A software driver takes seconds to compile a shaded or lit scene's pipelines, so it gets only the first
/// ten.
constexpr bool suits_a_gpu(int seed) {
    return seed < 21 || !(is_shaded(seed) || is_lit(seed));
}

/// The most translucent draws that a random scene is likely to stack on one pixel.
inline constexpr int random_scene_stack = 16;

/// A material with one of the shaders in tests/render/shaders, and seeded values for it.
Material random_shaded_material(Dice& dice, TextureId other);

/// A seeded scene that may use any feature, on a picture of several screen tiles.
class RandomScene {
public:
    RandomScene(Resources& resources, int seed);

    /// With the scene's output, view, layers and cameras.
    [[nodiscard]] Frame blank_frame() const;

    /// Makes the same calls each time, and allocates nothing of its own.
    void draw(Frame& frame) const;

private:
    using Call = std::function<void(Frame&)>;

    void choose_settings();
    void add_textures(Resources& resources);
    Camera camera();
    Vec3 position();
    Style style();
    Sprite sprite();
    Transform place();
    Call shape();
    Call retained();
    Call crowd();
    Call still();
    void add_lights(Resources& resources);
    void add_calls(int count, int depth);

    const Resources& resources_;
    Dice dice_;
    Output output_;
    View view_;
    Layers layers_;
    std::vector<Camera> cameras_;
    std::vector<TextureId> textures_;
    std::vector<MaterialId> materials_;
    std::vector<Call> calls_;
};

inline Frame random_scene(Resources& resources, int seed) {
    const RandomScene scene(resources, seed);
    Frame frame = scene.blank_frame();
    scene.draw(frame);
    return frame;
}

} // namespace diorama::test

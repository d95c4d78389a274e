#pragma once

#include "dice.hpp"
#include "model.hpp"
#include "sketch.hpp"
#include "support/backends.hpp"

#include <array>
#include <vector>

namespace diorama::test {

inline constexpr std::array flat_sorts{Sort::z, Sort::y, Sort::top_down, Sort::isometric};

/// A sprite with another's Style.
inline Sprite styled(Sprite sprite, const Style& style) {
    sprite.color = style.color;
    sprite.layer = style.layer;
    sprite.order = style.order;
    sprite.material = style.material;
    sprite.custom = style.custom;
    sprite.space = style.space;
    sprite.parallax = style.parallax;
    sprite.masked = style.masked;
    sprite.sort_offset = style.sort_offset;
    sprite.sort_key = style.sort_key;
    sprite.clip_rect = style.clip_rect;
    return sprite;
}

/// A plain rectangle, whose position is its corner of least x and y.
inline Sprite block(const Rect& rect, Pixel pixel = white, Style style = {}) {
    style.color = color_of(pixel);
    return styled({.position = rect.min(), .size = rect.size(), .pivot = {0, 0}}, style);
}

/// The fixture of this suite's picture tests.
class Stage : public PictureTest {
protected:
    TextureId add(const Image& image, Sampler sampler = Filter::nearest) {
        return resources.add_texture(image, sampler);
    }

    TextureId add(const Texels& texels) { return add(texels.image, texels.sampler()); }

    Image draw(Size size, const std::vector<Sprite>& sprites, const View& view = {},
               const std::optional<Camera>& camera = {}) {
        Frame frame(resources, {.size = size}, view);
        if (camera) {
            frame.set_camera(*camera);
        }
        frame.draw(sprites);
        return render(frame);
    }

    /// Draws one sprite, and holds it to the model. With no `slack` the rules for ties are checked too.
    ::testing::AssertionResult is_as_modelled(Size size, Sprite sprite, const Texels& texels,
                                              double slack = 0) {
        sprite.texture = add(texels);
        const Image actual = draw(size, {sprite});
        resources.destroy(sprite.texture);
        return follows(
            actual, [&](Vec2 point) { return sprite_at(sprite, texels, point); },
            within(texels.filter == Filter::linear ? 1 : 0), slack);
    }
};

} // namespace diorama::test

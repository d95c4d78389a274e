#include "workloads/discs.hpp"

#include "workloads/dice.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::bench {
namespace {

constexpr int columns = 4;
constexpr Pixel background{20, 24, 43, 255};

/// At 32 x 32, alpha is clamp((15.1 - r) / 1.1). One that is not square is stretched to an ellipse.
Image atlas(Size size) {
    const auto [width, height] = size;
    Image image({width * columns, height * columns});
    const auto level = [](int step) { return static_cast<std::uint8_t>(255 - step % 4 * 60); };
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const Vec2 offset = Vec2(x % width + 0.5, y % height + 0.5) - size.vec() / 2;
            const double r = length(Vec2(offset.x, offset.y * width / height));
            const double alpha = std::clamp((width / 2.0 - 0.9 - r) / 1.1, 0.0, 1.0);
            image(x, y) = {level(x / width), level(y / height), level(x / width + y / height + 1),
                           static_cast<std::uint8_t>(std::lround(alpha * 255))};
        }
    }
    return image;
}

} // namespace

Discs::Discs(const Match& match)
    : size(match.settings().sprite_size),
      peers{.screen = match.screen(), .textures = {atlas(size)}, .background = background},
      frame(resources, {.size = match.screen()},
            {.background = {background.r / 255.0, background.g / 255.0, background.b / 255.0}}) {
    const TextureId texture = resources.add_texture(peers.textures[0]);
    for (int kind = 0; kind < kind_count; ++kind) {
        const PixelRect part{kind % columns * size.width, kind / columns * size.height, size.width,
                             size.height};
        peers.cells.push_back({.part = part});
        kinds.push_back({.texture = texture, .frame = part});
    }
}

std::vector<Blit> Discs::scatter(int count, Size area) const {
    Dice dice;
    std::vector<Blit> blits(count);
    for (Blit& blit : blits) {
        blit = {.cell = static_cast<std::uint16_t>(dice.below(kind_count)),
                .x = static_cast<float>(dice.below(area.width - size.width + 1)),
                .y = static_cast<float>(dice.below(area.height - size.height + 1))};
    }
    return blits;
}

Instance Discs::instance(const Blit& blit) const {
    return {.kind = blit.cell,
            .position = Vec2(blit.x, blit.y) + size.vec() / 2,
            .rotation = degrees(blit.degrees),
            .scale = {blit.scale, blit.scale},
            .color = peers.tints[blit.tint]};
}

std::vector<Instance> Discs::instances(std::span<const Blit> blits) const {
    std::vector<Instance> all(blits.size());
    std::transform(blits.begin(), blits.end(), all.begin(), [&](const Blit& blit) { return instance(blit); });
    return all;
}

Sprite Discs::sprite(const Blit& blit) const {
    const Instance copy = instance(blit);
    Sprite result = kinds[copy.kind];
    result.position = copy.position;
    result.rotation = copy.rotation;
    result.scale = copy.scale;
    result.color = copy.color;
    return result;
}

} // namespace diorama::bench

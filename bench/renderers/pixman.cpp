#include "renderers/peers.hpp"

#include <diorama/core/angle.hpp>

#include <pixman.h>

#include <cmath>

namespace diorama::bench {
namespace {

using PixmanImage = std::unique_ptr<pixman_image_t, decltype(&pixman_image_unref)>;

PixmanImage wrap(Argb& pixels) {
    return {pixman_image_create_bits(PIXMAN_a8r8g8b8, pixels.size.width, pixels.size.height,
                                     pixels.words.data(), pixels.pitch()),
            pixman_image_unref};
}

/// Each cell is an image of its own for each tint, tinted and enlarged beforehand. That keeps upright blits
/// on pixman's vector paths, and spares turned ones a mask.
class Pixman final : public Contender {
public:
    explicit Pixman(const PeerScene& scene) : scene_(scene) {
        sources_.reserve(scene.tints.size() * scene.cells.size());
        for (const Color tint : scene.tints) {
            for (const Cell& cell : scene.cells) {
                const Image texels = scene.textures[cell.texture].crop(cell.part);
                Source& source = sources_.emplace_back(Argb(texels, Alpha::premultiplied, tint, scene.zoom));
                source.op = cell.opaque && tint.a == 1 ? PIXMAN_OP_SRC : PIXMAN_OP_OVER;
                pixman_image_set_filter(source.image.get(),
                                        scene.smooth ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST,
                                        nullptr, 0);
            }
        }
    }

    void draw() override {
        if (const std::optional<Pixel> fill = scene_.background) {
            pixman_fill(pixels_.words.data(), pixels_.size.width, 32, 0, 0, pixels_.size.width,
                        pixels_.size.height, 0xff000000U | fill->r << 16 | fill->g << 8 | fill->b);
        }
        for (const Blit& blit : scene_.blits()) {
            const Source& source = sources_[blit.tint * scene_.cells.size() + blit.cell];
            if (scene_.smooth) {
                draw_turned(source, blit);
            } else {
                pixman_image_composite32(source.op, source.image.get(), nullptr, target_.get(), 0, 0, 0, 0,
                                         static_cast<int>(blit.x), static_cast<int>(blit.y),
                                         source.pixels.size.width, source.pixels.size.height);
            }
        }
    }

    std::optional<Image> picture() override { return pixels_.opaque_image(); }

private:
    struct Source {
        explicit Source(Argb texels) : pixels(std::move(texels)) {}

        Argb pixels;
        PixmanImage image = wrap(pixels);
        pixman_op_t op = PIXMAN_OP_OVER;
    };

    /// Composites the turned cell's bounding box, through the map from that box back to the cell.
    void draw_turned(const Source& source, const Blit& blit) {
        const Vec2 half = source.pixels.size.vec() / 2;
        const Vec2 center = Vec2(blit.x, blit.y) + half;
        const Vec2 turn = degrees(blit.degrees).direction();
        const Vec2 slope(std::abs(turn.x), std::abs(turn.y));
        const Vec2 reach = Vec2(dot(slope, half), dot({slope.y, slope.x}, half)) * blit.scale;
        const auto left = static_cast<int>(std::lround(center.x - reach.x));
        const auto top = static_cast<int>(std::lround(center.y - reach.y));
        const auto right = static_cast<int>(std::lround(center.x + reach.x));
        const auto bottom = static_cast<int>(std::lround(center.y + reach.y));

        const Vec2 to_u = turn / blit.scale;
        const Vec2 to_v(-to_u.y, to_u.x);
        const Vec2 corner = Vec2(left, top) - center;
        const auto fixed = [](double value) { return pixman_double_to_fixed(value); };
        const pixman_transform_t transform{{{fixed(to_u.x), fixed(to_u.y), fixed(dot(to_u, corner) + half.x)},
                                            {fixed(to_v.x), fixed(to_v.y), fixed(dot(to_v, corner) + half.y)},
                                            {0, 0, pixman_fixed_1}}};
        pixman_image_set_transform(source.image.get(), &transform);
        pixman_image_composite32(PIXMAN_OP_OVER, source.image.get(), nullptr, target_.get(), 0, 0, 0, 0, left,
                                 top, right - left, bottom - top);
    }

    const PeerScene& scene_;
    std::vector<Source> sources_;
    Argb pixels_{scene_.screen};
    PixmanImage target_ = wrap(pixels_);
};

} // namespace

void enter_pixman(Match& match, const PeerScene& scene, const std::string& variant) {
    match.enter({"pixman", variant}, [&] { return std::make_unique<Pixman>(scene); });
}

} // namespace diorama::bench

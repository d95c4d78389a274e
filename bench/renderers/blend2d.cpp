#include "renderers/peers.hpp"

#ifdef DIORAMA_BLEND2D
#include <diorama/core/angle.hpp>

#include <blend2d/blend2d.h>

namespace diorama::bench {
namespace {

BLImage wrap(Argb& pixels) {
    BLImage image;
    image.create_from_data(pixels.size.width, pixels.size.height, BL_FORMAT_PRGB32, pixels.words.data(),
                           pixels.pitch());
    return image;
}

/// Its synchronous context, kept open. As for pixman, each cell is an image of its own for each tint, tinted
/// and enlarged beforehand.
class Blend2d final : public Contender {
public:
    explicit Blend2d(const PeerScene& scene) : scene_(scene) {
        sources_.reserve(scene.tints.size() * scene.cells.size());
        for (const Color tint : scene.tints) {
            for (const Cell& cell : scene.cells) {
                const Image texels = scene.textures[cell.texture].crop(cell.part);
                Source& source = sources_.emplace_back(Argb(texels, Alpha::premultiplied, tint, scene.zoom));
                source.op = cell.opaque && tint.a == 1 ? BL_COMP_OP_SRC_COPY : BL_COMP_OP_SRC_OVER;
            }
        }
        context_.set_pattern_quality(scene.smooth ? BL_PATTERN_QUALITY_BILINEAR : BL_PATTERN_QUALITY_NEAREST);
    }

    void draw() override {
        BLCompOp op = BL_COMP_OP_SRC_COPY;
        context_.set_comp_op(op);
        context_.reset_transform();
        if (const std::optional<Pixel> fill = scene_.background) {
            context_.fill_all(BLRgba32(fill->r, fill->g, fill->b));
        }
        for (const Blit& blit : scene_.blits()) {
            const Source& source = sources_[blit.tint * scene_.cells.size() + blit.cell];
            if (source.op != op) {
                op = source.op;
                context_.set_comp_op(op);
            }
            if (scene_.smooth) {
                draw_turned(source, blit);
            } else {
                context_.blit_image(BLPointI(static_cast<int>(blit.x), static_cast<int>(blit.y)),
                                    source.image);
            }
        }
        context_.flush(BL_CONTEXT_FLUSH_SYNC);
    }

    std::optional<Image> picture() override { return pixels_.opaque_image(); }

private:
    struct Source {
        explicit Source(Argb texels) : pixels(std::move(texels)) {}

        Argb pixels;
        BLImage image = wrap(pixels);
        BLCompOp op = BL_COMP_OP_SRC_OVER;
    };

    void draw_turned(const Source& source, const Blit& blit) {
        const Vec2 half = source.pixels.size.vec() / 2;
        const Vec2 across = degrees(blit.degrees).direction() * blit.scale;
        context_.set_transform({across.x, across.y, -across.y, across.x, blit.x + half.x, blit.y + half.y});
        context_.blit_image(BLPoint(-half.x, -half.y), source.image);
    }

    const PeerScene& scene_;
    std::vector<Source> sources_;
    Argb pixels_{scene_.screen};
    BLImage target_ = wrap(pixels_);
    BLContext context_{target_};
};

} // namespace
} // namespace diorama::bench
#endif

void diorama::bench::enter_blend2d([[maybe_unused]] Match& match, [[maybe_unused]] const PeerScene& scene) {
#ifdef DIORAMA_BLEND2D
    match.enter({"blend2d"}, [&] { return std::make_unique<Blend2d>(scene); });
#endif
}

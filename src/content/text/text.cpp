#include <diorama/content/text.hpp>

#include "content/text/glyph_placer.hpp"
#include "draw/checks.hpp"
#include "draw/frame_data.hpp"
#include "image/premultiply.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama {

using namespace internal;

namespace {

using namespace content;

/// What all the texts that are drawn with one Resources share.
struct Shared {
    explicit Shared(draw::Store& store) : cache(store) {}

    GlyphCache cache;
    std::vector<GlyphPlacer::Placed> placed; ///< Scratch, kept for its capacity.
    std::vector<std::uint32_t> byte_colors;
};

Shared& shared_in(const draw::Store& store) {
    if (!store.glyph_cache) {
        // A frame promises not to change its user's textures; these are not the user's.
        store.glyph_cache = std::make_shared<Shared>(const_cast<draw::Store&>(store));
    }
    return *static_cast<Shared*>(store.glyph_cache.get());
}

/// Leaves `colors` empty for a text with no spans.
void color_bytes(const Text& text, std::vector<std::uint32_t>& colors) {
    colors.assign(text.spans.empty() ? 0 : text.text.size(), image::premultiply(text.style.color));
    for (const TextSpan& span : text.spans) {
        draw::require_finite("a span's color", span.color);
        if (span.begin > span.end) {
            throw Error(fmt::format("a span ends at byte {}, before it begins at {}", span.end, span.begin));
        }
        const std::size_t begin = std::min(span.begin, colors.size());
        std::ranges::fill(std::span(colors).subspan(begin, std::min(span.end, colors.size()) - begin),
                          image::premultiply(text.style.color * span.color));
    }
}

/// Its edges are in the text's units. Where +y is up they mirror about the position, so the text still hangs
/// from it.
draw::Look look_of(const GlyphPlacer::Placed& glyph) {
    const auto axis = [](int start, int size) {
        return draw::FrameAxis{.offset = start, .size = size, .last = size - 1, .clamp = true};
    };
    return {.left = glyph.rect.x,
            .top = glyph.rect.y,
            .right = glyph.rect.max().x,
            .bottom = glyph.rect.max().y,
            .mirror = 0,
            .u_right = static_cast<double>(glyph.frame.width),
            .v_bottom = static_cast<double>(glyph.frame.height),
            .x = axis(glyph.frame.x, glyph.frame.width),
            .y = axis(glyph.frame.y, glyph.frame.height),
            .texture = glyph.texture.index};
}

/// Every glyph's quad is at the text's position, so they have one sort key and stay together by sequence.
void add_glyphs(draw::FrameData& frame, const Text& text, const Affine& place, const Shared& shared) {
    draw::Recorder& recorder = frame.recorder;
    recorder.add_marker(draw::QuadKind::sprite, 0, place.position, text.style);
    draw::Quad quad = recorder.quads.back();
    recorder.quads.pop_back();
    quad.x_axis[0] = static_cast<float>(place.x_axis.x);
    quad.x_axis[1] = static_cast<float>(place.x_axis.y);
    quad.y_axis[0] = static_cast<float>(place.y_axis.x);
    quad.y_axis[1] = static_cast<float>(place.y_axis.y);
    quad.facing = text.facing;
    draw::require_finite("the transform", {quad.x_axis[0], quad.x_axis[1], quad.y_axis[0], quad.y_axis[1]});
    TextureId page;
    for (std::size_t i = 0; i < shared.placed.size(); ++i) {
        if (shared.placed[i].texture != page) {
            recorder.use(page = shared.placed[i].texture);
        }
        quad.look = static_cast<std::uint32_t>(recorder.looks.size());
        if (!shared.byte_colors.empty()) {
            quad.color = shared.byte_colors[content::TextLayout::kept_by(text)->glyphs[i].byte];
        }
        recorder.looks.push_back(look_of(shared.placed[i]));
        recorder.quads.push_back(quad);
    }
    frame.bindings.follow(recorder.textures);
}

/// Lets a pick between the letters find the text.
void add_box(draw::FrameData& frame, const Rect& box, Affine place, const Style& style, bool y_up) {
    if (box.width > 0 && box.height > 0) {
        place.y_axis = y_up ? -place.y_axis : place.y_axis;
        frame.recorder.add_marker(draw::QuadKind::hit_area, frame.hit_areas.size(), place.position, style);
        frame.hit_areas.push_back(
            {.place = place, .size = box.size(), .pivot = -box.min() / box.size(), .box_only = true});
    }
}

} // namespace

TextMetrics Text::measure() const {
    return layout_of(*this).metrics;
}

void Text::draw(Frame& frame, const Affine& place) const {
    const TextLayout& layout = layout_of(*this);
    draw::require_finite("the transform", place);
    draw::require_finite("color", style.color);
    if (layout.glyphs.empty() || layout.settings->em == 0) {
        return;
    }
    draw::FrameData& data = draw::FrameData::of(frame);
    Shared& shared = shared_in(*data.store);
    color_bytes(*this, shared.byte_colors);

    const Showing showing = showing_of(frame, layout.metrics.ink, place, style);
    GlyphPlacer placer(shared.cache, showing, layout.settings->em);
    shared.placed.clear();
    for (const PlacedGlyph& glyph : layout.glyphs) {
        shared.placed.push_back(placer.place(glyph));
    }
    add_glyphs(data, *this, place, shared);
    if (facing == Facing::plane) {
        add_box(data, layout.metrics.box, place, style, showing.y_up);
    }
}

} // namespace diorama

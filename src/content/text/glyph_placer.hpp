#pragma once

#include "content/text/glyph_cache.hpp"
#include "content/text/layout.hpp"
#include "content/text/showing.hpp"

namespace diorama::internal::content {

/// Chooses the picture for each glyph of one text, and where it goes. Upright text starts on a whole pixel,
/// and its scalable glyphs are made for their size and their place between pixels, to be copied one to one.
/// Other text is filtered down from pictures that are somewhat larger, and that many sizes share.
class GlyphPlacer {
public:
    struct Placed {
        TextureId texture;
        PixelRect frame;
        Rect rect; ///< In the text's units.
    };

    /// `em` is in those units too.
    GlyphPlacer(GlyphCache& cache, const Showing& showing, double em);

    Placed place(const PlacedGlyph& glyph);

private:
    Placed exact(const PlacedGlyph& glyph);
    Placed scaled(const PlacedGlyph& glyph, std::uint16_t em_steps);

    GlyphCache* cache_;
    double em_;
    double scale_;
    bool upright_;
    Vec2 nudge_; ///< From the text's position to the nearest whole pixel.
    draw::Bounds seen_;
};

} // namespace diorama::internal::content

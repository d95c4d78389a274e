#pragma once

#include "content/text/typeface.hpp"

namespace diorama::internal::content {

/// Turns a glyph of a distance-field font into coverage, as Typeface::picture() describes.
/// `bounds` are the glyph's, from the pen.
GlyphPicture rasterise_distances(const BitmapFont& font, const BitmapGlyph& glyph, const Rect& bounds,
                                 double scale, double shift);

} // namespace diorama::internal::content

#pragma once

#include <diorama/content/bitmap_font.hpp>

namespace diorama::internal::content {

/// Printable ASCII in order from the space, then a box that can stand for any other character. It has one
/// page, and every glyph has the same advance.
const BitmapFont& built_in_bitmaps();

} // namespace diorama::internal::content

#pragma once

#include "content/text/typeface.hpp"

#include <mutex>

// NOLINTBEGIN(readability-identifier-naming): the names are FreeType's
struct FT_LibraryRec_;
struct FT_FaceRec_;
// NOLINTEND(readability-identifier-naming)

namespace diorama::internal::content {

/// Draws the glyphs of a TrueType or OpenType font with FreeType. They are not hinted, so their shapes and
/// spacing are the same at every size.
class OutlineRasteriser {
public:
    /// `bytes` must outlive it. Throws Error when they are not a font.
    explicit OutlineRasteriser(std::string_view bytes);

    [[nodiscard]] std::string name() const;

    /// As Typeface::picture(), with `em` in pixels. Throws Error for a glyph that is damaged.
    [[nodiscard]] GlyphPicture picture(std::uint32_t glyph, double em, double shift) const;

private:
    /// Leaves the glyph's bitmap in the face, and returns the pixels to one of the bitmap's.
    double render(std::uint32_t glyph, double em, double shift) const;

    std::unique_ptr<FT_LibraryRec_, int (*)(FT_LibraryRec_*)> library_;
    FT_FaceRec_* face_ = nullptr; ///< The library owns it.
    mutable std::mutex mutex_;
};

} // namespace diorama::internal::content

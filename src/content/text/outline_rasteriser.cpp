#include "content/text/outline_rasteriser.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>
#include <freetype/freetype.h>
#include <freetype/ftcolor.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace diorama::internal::content {
namespace {

/// Callers keep well under this, going by the bounds that a glyph declares; a damaged one can belie them.
constexpr double longest_side = 4096;

/// Premultiplied red, green, blue and alpha.
using Sum = std::array<double, 4>;

Sum texel(const FT_Bitmap& bitmap, int x, int y) {
    const unsigned char* row = bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch;
    if (bitmap.pixel_mode == FT_PIXEL_MODE_BGRA) {
        const unsigned char* bgra = row + std::ptrdiff_t{x} * 4;
        return {1.0 * bgra[2], 1.0 * bgra[1], 1.0 * bgra[0], 1.0 * bgra[3]};
    }
    const double grey =
        bitmap.pixel_mode == FT_PIXEL_MODE_MONO ? (row[x / 8] >> (7 - x % 8) & 1) * 255 : row[x];
    return {grey, grey, grey, grey};
}

/// The mean of a square of a bitmap, which is clear beyond its edges.
Pixel mean(const FT_Bitmap& bitmap, Vec2 corner, double side) {
    const auto shared = [&](double from, int cell) {
        return (std::min<double>(from + side, cell + 1) - std::max<double>(from, cell)) / side;
    };
    const Vec2 end(std::min<double>(corner.x + side, bitmap.width),
                   std::min<double>(corner.y + side, bitmap.rows));
    Sum sum{};
    for (auto y = static_cast<int>(std::max(0.0, corner.y)); y < end.y; ++y) {
        for (auto x = static_cast<int>(std::max(0.0, corner.x)); x < end.x; ++x) {
            const double weight = shared(corner.x, x) * shared(corner.y, y);
            std::ranges::transform(sum, texel(bitmap, x, y), sum.begin(),
                                   [&](double so_far, double part) { return so_far + part * weight; });
        }
    }
    const auto byte = [](double value) {
        return static_cast<std::uint8_t>(std::lround(std::min(value, 255.0)));
    };
    const double straight = sum[3] > 0 ? 255 / sum[3] : 0;
    return {byte(sum[0] * straight), byte(sum[1] * straight), byte(sum[2] * straight), byte(sum[3])};
}

/// An outline's coverage, which is already on the picture's pixels.
void copy_coverage(const FT_Bitmap& bitmap, Image& image) {
    for (int y = 0; y < static_cast<int>(bitmap.rows); ++y) {
        for (int x = 0; x < static_cast<int>(bitmap.width); ++x) {
            image(x + 1, y + 1) = {255, 255, 255, bitmap.buffer[std::ptrdiff_t{y} * bitmap.pitch + x]};
        }
    }
}

} // namespace

OutlineRasteriser::OutlineRasteriser(std::string_view bytes) : library_(nullptr, FT_Done_FreeType) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) {
        throw std::bad_alloc();
    }
    library_.reset(library);
    const FT_Error error = FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                                              static_cast<FT_Long>(bytes.size()), 0, &face_);
    if (error != 0 || !FT_IS_SFNT(face_) || !(FT_IS_SCALABLE(face_) || FT_HAS_FIXED_SIZES(face_))) {
        throw Error("not a valid TrueType or OpenType font: it is damaged or cut short");
    }
    // The parts of a colour glyph that take the text's colour.
    FT_Palette_Set_Foreground_Color(face_, {255, 255, 255, 255});
}

std::string OutlineRasteriser::name() const {
    return face_->family_name != nullptr ? face_->family_name : "";
}

double OutlineRasteriser::render(std::uint32_t glyph, double em, double shift) const {
    const auto require = [&](bool good) {
        if (!good) {
            throw Error(fmt::format("glyph {} of the font \"{}\" is damaged", glyph, name()));
        }
    };
    double scale = 1;
    if (FT_IS_SCALABLE(face_)) {
        FT_Vector moved{std::lround(shift * 64), 0};
        FT_Set_Transform(face_, nullptr, &moved);
        require(FT_Set_Char_Size(face_, 0, std::lround(em * 64), 72, 72) == 0);
        // Asking for colour would choose SVG where there is any, and FreeType does not draw that.
        const FT_Int32 color = FT_HAS_SVG(face_) ? 0 : FT_LOAD_COLOR;
        require(FT_Load_Glyph(face_, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP | color) == 0);
    } else {
        const std::span sizes(face_->available_sizes, face_->num_fixed_sizes);
        const auto largest = std::ranges::max_element(sizes, {}, &FT_Bitmap_Size::y_ppem);
        require(largest->y_ppem > 0 &&
                FT_Select_Size(face_, static_cast<FT_Int>(largest - sizes.begin())) == 0);
        require(FT_Load_Glyph(face_, glyph, FT_LOAD_COLOR) == 0);
        scale = em * 64 / static_cast<double>(largest->y_ppem);
    }
    const FT_Bitmap& bitmap = face_->glyph->bitmap;
    const auto fits = [&] { return std::max(bitmap.width, bitmap.rows) * scale <= longest_side; };
    require(fits() && FT_Render_Glyph(face_->glyph, FT_RENDER_MODE_NORMAL) == 0 && fits());
    require(bitmap.pixel_mode != FT_PIXEL_MODE_GRAY2 && bitmap.pixel_mode != FT_PIXEL_MODE_GRAY4);
    return scale;
}

GlyphPicture OutlineRasteriser::picture(std::uint32_t glyph, double em, double shift) const {
    const std::scoped_lock lock(mutex_);
    const double scale = render(glyph, em, shift);
    const FT_Bitmap& bitmap = face_->glyph->bitmap;
    const bool outlined = FT_IS_SCALABLE(face_);
    const Vec2 corner =
        Vec2(face_->glyph->bitmap_left, -face_->glyph->bitmap_top) * scale + Vec2(outlined ? 0 : shift, 0);
    GlyphPicture result = picture_around({corner, Vec2(bitmap.width, bitmap.rows) * scale});
    if (outlined && bitmap.pixel_mode == FT_PIXEL_MODE_GRAY) {
        copy_coverage(bitmap, result.image);
        return result;
    }
    for (int y = 0; y < result.image.height(); ++y) {
        for (int x = 0; x < result.image.width(); ++x) {
            result.image(x, y) = mean(bitmap, (result.corner + Vec2(x, y) - corner) / scale, 1 / scale);
        }
    }
    return result;
}

} // namespace diorama::internal::content

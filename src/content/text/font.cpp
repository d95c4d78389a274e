#include <diorama/content/font.hpp>

#include "content/text/typeface.hpp"
#include "draw/picture.hpp"

#include <diorama/core/error.hpp>

#include <cmath>

namespace diorama {

using namespace internal;

namespace internal::content {

Typeface::Typeface() : identity_(draw::new_identity()) {}

GlyphPicture picture_around(const Rect& pixels) {
    const Vec2 corner(std::floor(pixels.x) - 1, std::floor(pixels.y) - 1);
    const Vec2 size = Vec2(std::ceil(pixels.max().x) + 1, std::ceil(pixels.max().y) + 1) - corner;
    return {Image({static_cast<int>(size.x), static_cast<int>(size.y)}), corner};
}

std::size_t FontData::count(const Font& font) {
    return font.data_ && !font.data_->face ? font.data_->parts.size() : 1;
}

const std::shared_ptr<const Typeface>& FontData::face_of(const Font& font, std::size_t part) {
    if (!font.data_) {
        return built_in_typeface();
    }
    return font.data_->face ? font.data_->face : face_of(font.data_->parts[part], 0);
}

} // namespace internal::content

using content::FontData;

Font::Font(BitmapFont bitmaps)
    : data_(std::make_shared<FontData>(FontData{content::bitmap_typeface(std::move(bitmaps))})) {}

Font Font::from_opentype(std::string bytes) {
    Font font;
    font.data_ = std::make_shared<FontData>(FontData{content::outline_typeface(std::move(bytes))});
    return font;
}

Font Font::with_fallback(const Font& next) const {
    Font joined;
    joined.data_ = std::make_shared<FontData>(FontData{.parts = parts()});
    for (Font& part : next.parts()) {
        joined.data_->parts.push_back(std::move(part));
    }
    return joined;
}

std::vector<Font> Font::parts() const {
    return FontData::count(*this) > 1 ? data_->parts : std::vector{*this};
}

const FontInfo& Font::info() const {
    return FontData::face_of(*this, 0)->info();
}

bool Font::has(char32_t character) const {
    for (std::size_t part = 0; part < FontData::count(*this); ++part) {
        if (FontData::face_of(*this, part)->has(character)) {
            return true;
        }
    }
    return false;
}

void Font::replace(const Font& contents) {
    if (!data_) {
        throw Error("the built-in font cannot be replaced");
    }
    if (FontData::count(*this) > 1 || FontData::count(contents) > 1) {
        throw Error("a font with fallbacks is replaced one part at a time");
    }
    data_->face = FontData::face_of(contents, 0);
}

} // namespace diorama

#include "content/text/characters.hpp"

#include <cmath>

namespace diorama::internal::content {
namespace {

class MissingTypeface final : public Typeface {
public:
    MissingTypeface() { info_ = {.scalable = true, .size = 16}; }

    [[nodiscard]] bool has(char32_t /*character*/) const override { return true; }

    void shape(const TextRun& run, std::vector<ShapedGlyph>& glyphs) const override {
        shape_one_by_one(run, glyphs, [](char32_t character) {
            return u_isUWhiteSpace(static_cast<UChar32>(character)) != 0
                       ? ShapedGlyph{.id = gap, .advance = 4}
                       : ShapedGlyph{.id = box, .advance = 10};
        });
    }

    [[nodiscard]] Rect bounds(std::uint32_t glyph) const override {
        return glyph == box ? Rect(1, -11, 8, 11) : Rect();
    }

    /// On whole pixels, so that it looks at home among the glyphs of a pixel font.
    [[nodiscard]] GlyphPicture picture(std::uint32_t glyph, double scale, double /*shift*/) const override {
        const auto whole = [&](double units) { return std::max(1.0, std::round(units * scale)); };
        const Rect units = bounds(glyph);
        GlyphPicture result =
            picture_around({whole(units.x), -whole(units.height), whole(units.width), whole(units.height)});
        Image& image = result.image;
        for (int y = 1; y < image.height() - 1; ++y) {
            for (int x = 1; x < image.width() - 1; ++x) {
                if (std::min({x, y, image.width() - 1 - x, image.height() - 1 - y}) <= whole(1)) {
                    image(x, y) = {255, 255, 255, 255};
                }
            }
        }
        return result;
    }

private:
    static constexpr std::uint32_t gap = 0;
    static constexpr std::uint32_t box = 1;
};

} // namespace

const Typeface& missing_typeface() {
    static const MissingTypeface face;
    return face;
}

} // namespace diorama::internal::content

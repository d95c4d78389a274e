#include "content/text/characters.hpp"
#include "content/text/distance_field.hpp"
#include "draw/checks.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <unordered_map>

namespace diorama::internal::content {
namespace {

constexpr double longest = limits::picture_side;

void require_between(std::string_view what, double value, double least) {
    if (!(value >= least && value <= longest)) {
        throw Error(fmt::format("{} is {}, but must be from {} to {}", what, value, least, longest));
    }
}

void check(const BitmapGlyph& glyph, const std::vector<Image>& pages) try {
    require_between("its x offset", glyph.offset.x, -longest);
    require_between("its y offset", glyph.offset.y, -longest);
    require_between("its advance", glyph.advance, -longest);
    if (glyph.frame.empty()) {
        return;
    }
    if (glyph.page >= pages.size()) {
        throw Error(fmt::format("it is on page {}, but the font has {} pages", glyph.page, pages.size()));
    }
    draw::require_within("its frame", glyph.frame, pages[glyph.page].size());
} catch (const Error& error) {
    throw Error({}, fmt::format("character {}", static_cast<std::int32_t>(glyph.character)), error.cause());
}

std::uint64_t pair_key(char32_t first, char32_t second) {
    return std::uint64_t{first} << 32 | second;
}

class BitmapTypeface final : public Typeface {
public:
    explicit BitmapTypeface(BitmapFont font) : font_(std::move(font)) {
        info_ = {.name = font_.name,
                 .scalable = font_.encoding != GlyphEncoding::picture,
                 .size = font_.size == 0 ? font_.line_height : font_.size,
                 .line_height = font_.line_height,
                 .baseline = font_.baseline,
                 .glyphs = font_.glyphs.size(),
                 .kernings = font_.kernings.size()};
        require_between("the line height", info_.line_height, 1);
        require_between("the size", info_.size, 1);
        require_between("the baseline", info_.baseline, -longest);
        require_between("the distance range", font_.distance_range, 0.5);
        for (std::uint32_t id = 0; id < font_.glyphs.size(); ++id) {
            check(font_.glyphs[id], font_.pages);
            ids_[font_.glyphs[id].character] = id;
        }
        for (const Kerning& kerning : font_.kernings) {
            require_between("a kerning's amount", kerning.amount, -longest);
            kernings_[pair_key(kerning.first, kerning.second)] = kerning.amount;
        }
    }

    [[nodiscard]] Filter filter() const override { return info_.scalable ? Filter::linear : font_.filter; }

    [[nodiscard]] bool has(char32_t character) const override { return ids_.contains(character); }

    void shape(const TextRun& run, std::vector<ShapedGlyph>& glyphs) const override {
        const std::size_t first = glyphs.size();
        shape_one_by_one(run, glyphs, [&](char32_t character) {
            const auto mirrored = static_cast<char32_t>(u_charMirror(static_cast<UChar32>(character)));
            const std::uint32_t id = ids_.at(run.right_to_left && has(mirrored) ? mirrored : character);
            return ShapedGlyph{.id = id, .advance = font_.glyphs[id].advance};
        });
        for (std::size_t i = first + 1; i < glyphs.size(); ++i) {
            const auto kerning = kernings_.find(
                pair_key(font_.glyphs[glyphs[i - 1].id].character, font_.glyphs[glyphs[i].id].character));
            glyphs[i - 1].advance += kerning != kernings_.end() ? kerning->second : 0;
        }
    }

    [[nodiscard]] Rect bounds(std::uint32_t glyph) const override {
        const BitmapGlyph& listed = font_.glyphs[glyph];
        return {listed.offset - Vec2(0, font_.baseline), listed.frame.size().vec()};
    }

    [[nodiscard]] GlyphPicture picture(std::uint32_t glyph, double scale, double shift) const override {
        const BitmapGlyph& listed = font_.glyphs[glyph];
        return info_.scalable
                   ? rasterise_distances(font_, listed, bounds(glyph), scale, shift)
                   : GlyphPicture{font_.pages[listed.page].crop(listed.frame), bounds(glyph).min()};
    }

private:
    BitmapFont font_;
    std::unordered_map<char32_t, std::uint32_t> ids_;
    std::unordered_map<std::uint64_t, double> kernings_;
};

} // namespace

std::shared_ptr<const Typeface> bitmap_typeface(BitmapFont font) {
    return std::make_shared<BitmapTypeface>(std::move(font));
}

} // namespace diorama::internal::content

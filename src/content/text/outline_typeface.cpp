#include "content/text/outline_rasteriser.hpp"
#include "draw/bounds.hpp"

#include <diorama/core/error.hpp>

#include <hb-ot.h>

#include <array>

namespace diorama::internal::content {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

constexpr double own_size = 16;

/// A big-endian number of `size` bytes; what is past the end reads as 0.
std::size_t number_at(std::string_view bytes, std::size_t at, std::size_t size) {
    std::size_t value = 0;
    for (std::size_t i = at; i < at + size; ++i) {
        value = value << 8 | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U);
    }
    return value;
}

/// Both libraries pass over a table that leaves the file, and would draw a half-saved font without it.
void require_whole(std::string_view bytes) {
    const std::size_t start = bytes.starts_with("ttcf") ? number_at(bytes, 12, 4) : 0;
    for (std::size_t table = 0; table < number_at(bytes, start + 4, 2); ++table) {
        const std::size_t record = start + 12 + table * 16;
        if (number_at(bytes, record + 8, 4) + number_at(bytes, record + 12, 4) > bytes.size()) {
            throw Error("not a valid TrueType or OpenType font: it is cut short");
        }
    }
}

std::size_t count_kernings(hb_face_t* face) {
    const Owned<hb_blob_t> blob(hb_face_reference_table(face, HB_TAG('k', 'e', 'r', 'n')), hb_blob_destroy);
    const std::string_view table(hb_blob_get_data(blob.get(), nullptr), hb_blob_get_length(blob.get()));
    // Only version 0 is OpenType's, and in it only subtables of format 0 are lists of pairs.
    const std::size_t subtables = number_at(table, 0, 2) == 0 ? number_at(table, 2, 2) : 0;
    std::size_t pairs = 0;
    for (std::size_t i = 0, at = 4; i < subtables; ++i, at += number_at(table, at + 2, 2)) {
        pairs += number_at(table, at + 4, 1) == 0 ? number_at(table, at + 6, 2) : 0;
    }
    return pairs;
}

class OutlineTypeface final : public Typeface {
public:
    explicit OutlineTypeface(std::string bytes) : bytes_(std::move(bytes)), rasteriser_(bytes_) {
        require_whole(bytes_);
        const Owned<hb_blob_t> blob(hb_blob_create(bytes_.data(), static_cast<unsigned>(bytes_.size()),
                                                   HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                                    hb_blob_destroy);
        const Owned<hb_face_t> face(hb_face_create(blob.get(), 0), hb_face_destroy);
        font_.reset(hb_font_create(face.get()));
        hb_font_make_immutable(font_.get());
        unit_ = own_size / hb_face_get_upem(face.get());
        hb_font_extents_t line{};
        hb_font_get_extents_for_direction(font_.get(), HB_DIRECTION_LTR, &line);
        info_ = {.name = rasteriser_.name(),
                 .scalable = true,
                 .size = own_size,
                 .line_height = (line.ascender - line.descender + line.line_gap) * unit_,
                 .baseline = line.ascender * unit_,
                 .glyphs = hb_face_get_glyph_count(face.get()),
                 .kernings = count_kernings(face.get())};
        if (info_.glyphs == 0) {
            throw Error("not a valid TrueType or OpenType font: it has no glyphs");
        }
    }

    [[nodiscard]] bool knows_scripts() const override { return true; }

    [[nodiscard]] bool has(char32_t character) const override {
        hb_codepoint_t glyph = 0;
        return hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0;
    }

    void shape(const TextRun& run, std::vector<ShapedGlyph>& glyphs) const override {
        const Owned<hb_buffer_t> buffer(hb_buffer_create(), hb_buffer_destroy);
        hb_buffer_add_utf16(buffer.get(), reinterpret_cast<const std::uint16_t*>(run.line.data()),
                            static_cast<int>(run.line.size()), run.begin, run.end - run.begin);
        // No language is set: guessing takes the machine's locale, and the picture would depend on it.
        hb_buffer_set_direction(buffer.get(), run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer.get(), hb_script_from_iso15924_tag(run.script));
        hb_buffer_set_flags(buffer.get(), HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
        constexpr std::array no_ligatures{
            hb_feature_t{HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END},
            hb_feature_t{HB_TAG('c', 'l', 'i', 'g'), 0, 0, HB_FEATURE_GLOBAL_END}};
        hb_shape(font_.get(), buffer.get(), no_ligatures.data(),
                 run.ligatures ? 0 : static_cast<unsigned>(no_ligatures.size()));

        unsigned count = 0;
        const hb_glyph_info_t* shaped = hb_buffer_get_glyph_infos(buffer.get(), &count);
        const hb_glyph_position_t* placed = hb_buffer_get_glyph_positions(buffer.get(), &count);
        for (unsigned i = 0; i < count; ++i) {
            glyphs.push_back({shaped[i].codepoint, static_cast<int>(shaped[i].cluster),
                              placed[i].x_advance * unit_,
                              Vec2(placed[i].x_offset, placed[i].y_offset) * Vec2(unit_, -unit_)});
        }
    }

    /// A colour glyph may have no outline but those of its layers.
    [[nodiscard]] Rect bounds(std::uint32_t glyph) const override {
        draw::Bounds around;
        add_extents(glyph, around);
        hb_ot_color_layer_t layer{};
        for (unsigned i = 0, one = 1;
             i < hb_ot_color_glyph_get_layers(hb_font_get_face(font_.get()), glyph, i, &one, &layer); ++i) {
            add_extents(layer.glyph, around);
        }
        return around.empty() ? Rect() : around.rect();
    }

    [[nodiscard]] GlyphPicture picture(std::uint32_t glyph, double scale, double shift) const override {
        return rasteriser_.picture(glyph, own_size * scale, shift);
    }

private:
    void add_extents(std::uint32_t glyph, draw::Bounds& around) const {
        hb_glyph_extents_t box{};
        if (hb_font_get_glyph_extents(font_.get(), glyph, &box) != 0 && box.width != 0) {
            const Vec2 corner(box.x_bearing, box.y_bearing);
            around.add(corner * Vec2(unit_, -unit_));
            around.add((corner + Vec2(box.width, box.height)) * Vec2(unit_, -unit_));
        }
    }

    std::string bytes_;
    OutlineRasteriser rasteriser_;
    Owned<hb_font_t> font_{nullptr, hb_font_destroy};
    double unit_ = 1; ///< Of the font's design grid.
};

} // namespace

std::shared_ptr<const Typeface> outline_typeface(std::string bytes) {
    return std::make_shared<OutlineTypeface>(std::move(bytes));
}

} // namespace diorama::internal::content

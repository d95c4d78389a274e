#include "content/text/layout.hpp"

#include "content/text/paragraph.hpp"
#include "draw/bounds.hpp"
#include "draw/checks.hpp"
#include "draw/coverage.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace diorama::internal::content {
namespace {

/// Lines lower than this are in a world of large units, where whole ones would throw them out of place.
constexpr double least_rounded_line = 2;

constexpr double farthest = 1e9;

/// Cuts paragraphs into lines, and lines into placed glyphs. Its lists are kept for their capacity.
class Typesetter {
public:
    void lay_out(const TextLayout::Settings& settings, TextLayout& layout) {
        settings_ = settings;
        layout_ = &layout;
        const FontInfo& font = layout.faces.front()->info();
        const double scale = settings.em / font.size;
        rounded_ = font.line_height * scale >= least_rounded_line;
        line_height_ = font.scalable ? whole(font.line_height * scale) : font.line_height * scale;
        baseline_ = font.baseline * scale;
        box_ = ink_ = {};
        lines_ = 0;
        layout.glyphs.clear();
        for (std::size_t next = 0; next != std::string_view::npos;) {
            next = paragraph_.read(layout.text, next, layout.faces);
            add_paragraph();
        }
        layout.metrics = {box_.rect(), ink_.empty() ? Rect() : ink_.rect(), lines_};
    }

private:
    /// A shaped glyph in the text's units, whose cluster counts from the start of the paragraph.
    struct Glyph : ShapedGlyph {
        const Typeface* face = nullptr;
    };

    [[nodiscard]] double whole(double units) const {
        return rounded_ ? draw::first_pixel(units) + 0.0 : units;
    }

    /// A width that was measured from this text fits, however its sum was rounded.
    [[nodiscard]] bool fits(double width) const { return width <= settings_.wrap_width * (1 + 1e-9); }

    /// Fills line_, and returns its width.
    double shape(int begin, int end) {
        line_.clear();
        for (const Paragraph::Run& run : paragraph_.runs_of(begin, end)) {
            shaped_.clear();
            run.face->shape({paragraph_.text().substr(begin, end - begin), run.begin - begin, run.end - begin,
                             run.level % 2 == 1, run.script, settings_.spacing == 0},
                            shaped_);
            const double scale = settings_.em / run.face->info().size;
            for (const ShapedGlyph& glyph : shaped_) {
                line_.push_back(
                    {{glyph.id, glyph.cluster + begin, glyph.advance * scale, glyph.offset * scale},
                     run.face});
            }
        }
        double width = 0;
        for (std::size_t i = 0; i < line_.size(); ++i) {
            const bool ends_a_cluster = i + 1 == line_.size() || line_[i + 1].cluster != line_[i].cluster;
            line_[i].advance += ends_a_cluster ? settings_.spacing : 0;
            width += line_[i].advance;
        }
        return line_.empty() ? 0 : width - settings_.spacing;
    }

    void add_paragraph() {
        const double width = shape(0, paragraph_.size());
        if (settings_.wrap_width == 0 || fits(width)) {
            add_line(width);
            return;
        }
        reach_.assign(paragraph_.size() + 1, 0);
        clusters_.clear();
        for (const Glyph& glyph : line_) {
            reach_[glyph.cluster + 1] += glyph.advance;
            clusters_.push_back(glyph.cluster);
        }
        std::partial_sum(reach_.begin(), reach_.end(), reach_.begin());
        clusters_.push_back(paragraph_.size());
        std::ranges::sort(clusters_);
        clusters_.erase(std::unique(clusters_.begin(), clusters_.end()), clusters_.end());

        const std::span<const int> breaks = paragraph_.breaks();
        for (int begin = 0; begin < paragraph_.size();) {
            const std::optional<int> end = add_longest_line(begin, breaks, false);
            begin = end ? *end : *add_longest_line(begin, clusters_, true);
        }
    }

    /// Where a line's ink ends: the spaces at which it wraps take no room.
    [[nodiscard]] int trimmed(int begin, int end) const {
        while (end > begin && is_space(end - 1)) {
            --end;
        }
        return end;
    }

    [[nodiscard]] bool is_space(int at) const {
        return paragraph_.text()[at] == u' ' || paragraph_.text()[at] == u'\u3000';
    }

    /// Adds the longest line that fits and stops at one of `ends`, and returns where the next starts. When
    /// none fits, `forced` takes the shortest.
    std::optional<int> add_longest_line(int begin, std::span<const int> ends, bool forced) {
        const auto first = std::ranges::upper_bound(ends, begin);
        auto past = first;
        while (past != ends.end() &&
               fits(reach_[trimmed(begin, *past)] - reach_[begin] - settings_.spacing)) {
            ++past;
        }
        // Kerning and joining change at a cut, so the paragraph's advances are only a guess.
        for (past += forced && past == first ? 1 : 0; past != first; --past) {
            int end = past[-1];
            const double width = shape(begin, trimmed(begin, end));
            if (fits(width) || (forced && past - 1 == first)) {
                add_line(width);
                while (end < paragraph_.size() && is_space(end)) {
                    ++end;
                }
                return end;
            }
        }
        return std::nullopt;
    }

    void add_line(double width) {
        const double before = width * static_cast<int>(settings_.align) / 2;
        const Vec2 corner(whole(-before), whole(lines_++ * (line_height_ + settings_.line_spacing)));
        box_.add(corner);
        box_.add(corner + Vec2(width, line_height_));
        Vec2 pen = corner + Vec2(0, baseline_);
        for (const Glyph& glyph : line_) {
            const Rect bounds = glyph.face->bounds(glyph.id);
            if (bounds.width > 0 && bounds.height > 0) {
                const double scale = settings_.em / glyph.face->info().size;
                const Rect ink(pen + glyph.offset + bounds.min() * scale, bounds.size() * scale);
                layout_->glyphs.push_back(
                    {glyph.face, glyph.id, paragraph_.byte(glyph.cluster), pen + glyph.offset, ink});
                ink_.add(draw::Bounds::of(ink));
            }
            pen.x += glyph.advance;
        }
    }

    TextLayout::Settings settings_;
    TextLayout* layout_ = nullptr;
    bool rounded_ = true;
    double line_height_ = 0;
    double baseline_ = 0;
    draw::Bounds box_;
    draw::Bounds ink_;
    int lines_ = 0;

    Paragraph paragraph_;
    std::vector<ShapedGlyph> shaped_;
    std::vector<Glyph> line_;
    std::vector<double> reach_; ///< The advances of all before each place in the paragraph.
    std::vector<int> clusters_; ///< Where a word that is too long for any line may be cut.
};

void validate(const Text& text, const TextLayout::Settings& settings) {
    draw::require_positive("font_size", {text.font_size.value_or(1)});
    draw::require_not_negative("scale", {text.scale});
    draw::require_not_negative("wrap_width", {text.wrap_width});
    for (const auto& [name, units] : {std::pair("the font's size times the scale", settings.em),
                                      {"spacing", text.spacing},
                                      {"line_spacing", text.line_spacing}}) {
        if (!(std::abs(units) <= farthest)) {
            throw Error(fmt::format("{} is {}, but must be within {} units", name, units, farthest));
        }
    }
}

bool has_faces_of(const TextLayout& layout, const Font& font) {
    bool same = layout.faces.size() == FontData::count(font);
    for (std::size_t i = 0; same && i < layout.faces.size(); ++i) {
        same = layout.faces[i] == FontData::face_of(font, i);
    }
    return same;
}

} // namespace

const TextLayout& layout_of(const Text& text) {
    const TextLayout::Settings settings{text.font_size.value_or(text.font.info().size) * text.scale,
                                        text.align, text.spacing, text.line_spacing, text.wrap_width};
    std::shared_ptr<TextLayout>& kept = TextLayout::kept_by(text);
    if (kept && kept->settings == settings && kept->text == text.text && has_faces_of(*kept, text.font)) {
        return *kept;
    }
    validate(text, settings);
    // Copies of a Text share their layout until one of them changes.
    if (kept.use_count() != 1) {
        kept = std::make_shared<TextLayout>();
    }
    kept->settings.reset();
    kept->text = text.text;
    kept->faces.clear();
    for (std::size_t i = 0; i < FontData::count(text.font); ++i) {
        kept->faces.push_back(FontData::face_of(text.font, i));
    }
    thread_local Typesetter typesetter;
    typesetter.lay_out(settings, *kept);
    kept->settings = settings;
    return *kept;
}

} // namespace diorama::internal::content

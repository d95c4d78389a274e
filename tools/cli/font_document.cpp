#include "font_document.hpp"

#include <diorama/content/text.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/io/assets.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace diorama::cli {
namespace {

/// The first of the font's characters that are worth showing, in rows.
std::string specimen(const Font& font) {
    constexpr int most = 96;
    constexpr int across = 24;
    std::string text;
    int count = 0;
    for (char32_t character = '!'; character < 0x20000 && count < most; ++character) {
        const bool control = character >= 0x7f && character <= 0xa0;
        const bool surrogate = character >= 0xd800 && character <= 0xdfff;
        if (!control && !surrogate && font.has(character)) {
            text += count > 0 && count % across == 0 ? "\n" : "";
            text += std::filesystem::path(std::u32string(1, character)).string(); // As UTF-8.
            ++count;
        }
    }
    return text;
}

class FontDocument final : public Document {
public:
    FontDocument(const std::filesystem::path& path, Assets& assets) {
        text_.font = assets.font(path, Filter::nearest);
        text_.text = specimen(text_.font);
    }

    [[nodiscard]] std::string_view kind() const override { return "font"; }
    [[nodiscard]] Size size() const override { return natural_size(canvas().size()); }

    [[nodiscard]] std::vector<Count> counts() const override {
        return {{"glyphs", text_.font.info().glyphs}, {"kernings", text_.font.info().kernings}};
    }

    void write(const std::string& text) override { text_.text = text; }

    void draw(Frame& frame) override {
        frame.set_view({.size = size().vec(), .bars = colors::transparent});
        frame.set_cameras({});
        text_.draw(frame, Transform{.position = -canvas().min()});
    }

    void set_visible(std::string_view layer, bool /*visible*/) override {
        throw Error(fmt::format("a font has no layers, and so no \"{}\"", layer));
    }

    void show_only(std::span<const std::string> layers) override {
        for (const std::string& layer : layers) {
            set_visible(layer, true);
        }
    }

private:
    /// The whole pixels around the lines and whatever overhangs them.
    [[nodiscard]] Rect canvas() const {
        const auto [box, ink, lines] = text_.measure();
        const Vec2 min(std::floor(std::min(box.x, ink.x)), std::floor(std::min(box.y, ink.y)));
        const Vec2 max(std::ceil(std::max(box.max().x, ink.max().x)),
                       std::ceil(std::max(box.max().y, ink.max().y)));
        return {min, max - min};
    }

    Text text_;
};

} // namespace

std::unique_ptr<Document> open_font(const std::filesystem::path& path, Assets& assets) {
    return std::make_unique<FontDocument>(path, assets);
}

} // namespace diorama::cli

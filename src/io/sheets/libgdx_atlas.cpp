#include "core/text.hpp"
#include "io/sheets/import.hpp"
#include "io/text_place.hpp"
#include "io/tiled/element.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

/// A page is its image's name, then "key: value" lines, then its regions, each a name and such lines. A blank
/// line ends it. The old and new forms differ only in their keys.
namespace diorama::internal::io {
namespace {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blank = " \t";
    text.remove_prefix(std::min(text.find_first_not_of(blank), text.size()));
    return text.substr(0, text.find_last_not_of(blank) + 1);
}

void unpremultiply(Image& image) {
    for (Pixel& pixel : image.pixels()) {
        for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) {
            *channel = static_cast<std::uint8_t>(
                pixel.a == 0 ? 0 : std::min((*channel * 255 + pixel.a / 2) / pixel.a, 255));
        }
    }
}

class Reader {
public:
    Reader(std::string_view text, SheetDraft& draft)
        : rest_(without_bom(text)), ended_(text.ends_with('\n')), draft_(draft) {
        advance();
    }

    void read() {
        while (line_) {
            if (line_->empty() || (draft_.pages.empty() && is_entry())) {
                advance();
                continue;
            }
            read_block();
            const std::vector<int> size = numbers("size", 2).value_or(std::vector{0, 0});
            const std::size_t page =
                draft_.load_page(name_, {size[0], size[1]}, draft_.pages.empty() && on_last_page());
            if (is("pma", "true")) {
                unpremultiply(draft_.decoded(page));
            }
            while (line_ && !line_->empty()) {
                read_block();
                add_region(page);
            }
        }
        draft_.listed = draft_.pieces.size();
    }

private:
    struct Entry {
        std::string_view value;
        std::size_t line = 0;
    };

    void advance() {
        const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
        line_ = rest_.empty() ? std::nullopt : std::optional(trimmed(rest_.substr(0, end)));
        rest_.remove_prefix(std::min(end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1), rest_.size()));
        ++number_;
    }

    [[nodiscard]] bool on_last_page() const {
        bool ended = false;
        for (Reader ahead = *this; ahead.line_; ahead.advance()) {
            if (ended && !ahead.line_->empty()) {
                return false;
            }
            ended = ahead.line_->empty();
        }
        return true;
    }

    [[nodiscard]] bool is_entry() const { return line_ && line_->find(':') != std::string_view::npos; }

    /// A name, and the entries under it.
    void read_block() {
        name_ = *line_;
        place_ = fmt::format("line {}", number_);
        entries_.clear();
        for (advance(); is_entry(); advance()) {
            const std::size_t colon = line_->find(':');
            std::string key(trimmed(line_->substr(0, colon)));
            std::ranges::transform(key, key.begin(), core::to_lower);
            entries_[key] = {trimmed(line_->substr(colon + 1)), number_};
        }
    }

    [[nodiscard]] bool is(const std::string& key, std::string_view word) const {
        return entries_.contains(key) && core::equal_ignoring_case(entries_.at(key).value, word);
    }

    /// None when the key is missing.
    [[nodiscard]] std::optional<std::vector<int>> numbers(const std::string& key, std::size_t count) const {
        const auto found = entries_.find(key);
        if (found == entries_.end()) {
            return std::nullopt;
        }
        const std::string_view text = found->second.value;
        std::vector<int> list;
        bool good = true;
        for (std::size_t from = 0; good && from <= text.size();) {
            const std::size_t end = std::min(text.find(',', from), text.size());
            const std::optional<double> value = tiled::parse_number(trimmed(text.substr(from, end - from)));
            constexpr double most = 1 << 29; // So that three can be added.
            good = value && *value == std::floor(*value) && std::abs(*value) <= most && list.size() < count;
            list.push_back(good ? static_cast<int>(*value) : 0);
            from = end + 1;
        }
        if (!good || list.size() != count) {
            draft_.fail(
                fmt::format("line {}", found->second.line),
                fmt::format(R"("{}" is "{:.60}", but must be {} whole number{} up to the limit of 2^29)", key,
                            text, count, count == 1 ? "" : "s"));
        }
        return list;
    }

    /// Four numbers under one key, or two under each of the old form's.
    [[nodiscard]] std::optional<PixelRect> rectangle(const char* key, const char* corner,
                                                     const char* size) const {
        if (const auto all = numbers(key, 4)) {
            return PixelRect{(*all)[0], (*all)[1], (*all)[2], (*all)[3]};
        }
        const std::vector<int> place = numbers(corner, 2).value_or(std::vector{0, 0});
        const auto sides = numbers(size, 2);
        return sides ? std::optional(PixelRect{place[0], place[1], (*sides)[0], (*sides)[1]}) : std::nullopt;
    }

    /// Counterclockwise.
    [[nodiscard]] int degrees() const {
        if (is("rotate", "true") || is("rotate", "false")) {
            return is("rotate", "true") ? 90 : 0;
        }
        const int angle = numbers("rotate", 1).value_or(std::vector{0})[0];
        if (angle % 90 != 0) {
            draft_.fail(place_, fmt::format("a region is turned by {} degrees, not by quarters", angle));
        }
        return (angle % 360 + 360) % 360;
    }

    /// The format marks no end, but the old form closes every region with its "index".
    void check_whole() {
        if (!line_ && indexed_ && entries_.contains("xy") && !entries_.contains("index")) {
            draft_.fail(
                place_,
                fmt::format(R"(the file is cut short: the region "{:.200}" has no "index", as all others do)",
                            name_));
        }
        indexed_ = (indexed_ || draft_.pieces.empty()) && entries_.contains("index");
    }

    void add_region(std::size_t page) {
        if (!ended_) {
            check_whole();
        }
        const std::optional<PixelRect> bounds = rectangle("bounds", "xy", "size");
        if (!bounds || bounds->width < 0 || bounds->height < 0) {
            draft_.fail(place_,
                        fmt::format(R"(the region "{:.200}" needs "bounds", or "xy" and "size")", name_));
        }
        const int index = numbers("index", 1).value_or(std::vector{-1})[0];
        Piece piece{index < 0 ? std::string(name_) : fmt::format("{}_{}", name_, index), page, {*bounds}};
        Region& region = piece.region;
        if (const auto whole = rectangle("offsets", "offset", "orig"); whole && !whole->empty()) {
            // The offset is from the bottom.
            region.size = whole->size();
            region.trim_left = whole->x;
            region.trim_top = whole->height - whole->y - bounds->height;
        }
        if (const int angle = degrees(); angle == 90 || angle == 270) {
            region.turn = angle == 90 ? Turn::counterclockwise : Turn::clockwise;
            std::swap(region.stored.width, region.stored.height);
        } else if (angle == 180 && bounds->fits(draft_.page_size(page))) {
            // A Region has no half turn, so the picture gets a page of its own.
            draft_.spend(4 * bounds->size().area(), place_);
            Image upright = draft_.decoded(page).crop(*bounds);
            std::ranges::reverse(upright.pixels());
            piece.page = draft_.pages.size();
            draft_.pages.push_back(std::move(upright));
            region.stored = {0, 0, bounds->width, bounds->height};
        }
        if (const auto split = numbers("split", 4)) {
            piece.slice = {
                .left = (*split)[0], .top = (*split)[2], .right = (*split)[1], .bottom = (*split)[3]};
        }
        draft_.add(std::move(piece), place_);
    }

    std::string_view rest_;
    bool ended_;           ///< Whether the last line is.
    bool indexed_ = false; ///< Whether there are regions so far, and all have an "index".
    SheetDraft& draft_;
    std::optional<std::string_view> line_; ///< None at the end.
    std::size_t number_ = 0;

    std::string_view name_;
    std::string place_;
    std::map<std::string, Entry> entries_;
};

} // namespace

void import_libgdx_atlas(std::string_view text, SheetDraft& draft) {
    Reader(text, draft).read();
}

} // namespace diorama::internal::io

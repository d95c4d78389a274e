#include "io/sheets/sheet_tags.hpp"

#include <algorithm>
#include <charconv>

namespace diorama::internal::io {
namespace {

/// The parts of "hero (layer) #walk 3.aseprite". All but the title and the extension may be missing.
struct FrameName {
    explicit FrameName(std::string_view name) {
        if (name.find('.') == std::string_view::npos) {
            return;
        }
        name = name.substr(0, name.rfind('.'));
        const std::size_t mark = name.rfind(" #");
        tag_and_number = tag = mark != std::string_view::npos ? name.substr(mark + 2) : "";
        const std::string_view digits = name.substr(name.rfind(' ') + 1);
        int value = 0;
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
        if (error == std::errc() && end == digits.end() && digits.size() < name.size()) {
            number = value;
            tag = tag.substr(0, tag.rfind(' '));
        }
    }

    std::string_view tag;
    std::string_view tag_and_number; ///< The tag "jump 2" has no number after it when it has one frame.
    std::optional<std::int64_t> number;
};

/// Whether the frames' numbers skip or start again.
bool has_jump(const std::vector<Piece>& pieces) {
    return std::ranges::adjacent_find(pieces, [](const Piece& a, const Piece& b) {
               const std::optional<std::int64_t> first = FrameName(a.name).number;
               const std::optional<std::int64_t> next = FrameName(b.name).number;
               return first && next && *next != *first + 1;
           }) != pieces.end();
}

} // namespace

std::vector<Tag> tags_in_sheet(std::vector<Tag> tags, const SheetDraft& draft) {
    std::map<std::string_view, std::size_t> by_name;
    for (const Tag& tag : tags) {
        by_name.emplace(tag.name, &tag - tags.data());
    }
    std::map<std::size_t, Tag> named; // Each over the first run of frames that has its name.
    bool astray = false;
    for (std::size_t i = 0; i < draft.pieces.size(); ++i) {
        const FrameName name(draft.pieces[i].name);
        const auto found = by_name.find(by_name.contains(name.tag) ? name.tag : name.tag_and_number);
        if (found == by_name.end()) {
            continue;
        }
        const Tag& tag = tags[found->second];
        astray = astray || i < tag.from || i > tag.to;
        Tag& run = named.try_emplace(found->second, Tag{{}, i, i}).first->second;
        run.to = run.to + 1 == i && i - run.from <= tag.to - tag.from ? i : run.to;
    }
    if (!astray) {
        if (!tags.empty() && named.empty() && has_jump(draft.pieces)) {
            draft.warn(
                "meta.frameTags",
                "the frames are not one sprite's whole timeline, so a tag may play others than its own");
        }
        return tags;
    }
    std::vector<Tag> exported;
    for (const auto& [index, run] : named) {
        Tag& tag = exported.emplace_back(std::move(tags[index]));
        tag.from = run.from;
        tag.to = run.to;
    }
    return exported;
}

} // namespace diorama::internal::io

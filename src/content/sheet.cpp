#include <diorama/content/sheet.hpp>

#include "content/frame_fit.hpp"
#include "content/stored_sheet.hpp"
#include "draw/checks.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace diorama {

using namespace internal;

/// What a texture's slot holds.
struct draw::HeldSheet {
    Sheet sheet;
    std::optional<std::size_t> regions; ///< How many it was made from, unless it was set.
    std::map<std::uint32_t, std::size_t>
        fitted; ///< Frames with a pivot or a slice, by their texture's index.
};

namespace {

constexpr std::string_view digits = "0123456789";

struct Numbered {
    std::string_view prefix;
    std::string_view number; ///< With no leading zeros, so that a longer one is greater.
    ClipFrame frame;
};

std::string_view less_trailing(std::string_view text, std::string_view letters) {
    return text.substr(0, text.find_last_not_of(letters) + 1);
}

std::optional<Numbered> numbered(const SheetFrame& frame) {
    std::string_view name = frame.name;
    const std::size_t dot = name.rfind('.');
    if (dot != std::string_view::npos && name.find_first_of(digits, dot) == std::string_view::npos) {
        name = name.substr(0, dot);
    }
    name = less_trailing(name, " )]");
    const std::string_view before = less_trailing(name, digits);
    std::string_view number = name.substr(before.size());
    if (number.empty()) {
        return std::nullopt;
    }
    number.remove_prefix(std::min(number.find_first_not_of('0'), number.size()));
    return Numbered{less_trailing(before, " _-./#(["), number, {frame.texture, frame.duration}};
}

void validate(const Clip& clip) try {
    if (clip.frames.empty()) {
        throw Error("it has no frames");
    }
    if (clip.repeat < 0) {
        throw Error(fmt::format("its repeat must be 0 or more, and is {}", clip.repeat));
    }
    double total = 0;
    for (const ClipFrame& frame : clip.frames) {
        draw::require_positive("a frame's duration", {frame.duration});
        total += 2 * frame.duration;
    }
    draw::require_finite("its duration", {total});
} catch (const Error& error) {
    throw Error({}, fmt::format("the clip \"{}\"", clip.name), error.cause());
}

const draw::TextureSlot& page_of(const draw::Store& store, TextureId texture) {
    if (!texture) {
        throw Error("a sheet and its frames need a texture");
    }
    return store.owner(store.texture(texture));
}

} // namespace

const SheetFrame* Sheet::find_frame(std::string_view name) const {
    const auto found = std::ranges::find(frames, name, &SheetFrame::name);
    return found == frames.end() ? nullptr : &*found;
}

const SheetFrame* Sheet::find_frame(TextureId texture) const {
    const auto found = std::ranges::find(frames, texture, &SheetFrame::texture);
    return found == frames.end() ? nullptr : &*found;
}

const Clip& Sheet::clip(std::string_view name) const {
    auto found = std::ranges::find(clips, name, &Clip::name);
    if (found == clips.end()) {
        // The common prefix of "walk_1" and "walk_2" may well be typed with its last mark.
        found = std::ranges::find(clips, less_trailing(name, " _-./#(["), &Clip::name);
    }
    if (found != clips.end()) {
        return *found;
    }
    constexpr std::size_t most_listed = 20;
    std::string known = clips.empty() ? "none" : "";
    for (const Clip& other : std::span(clips).first(std::min(clips.size(), most_listed))) {
        known += fmt::format("{}\"{}\"", known.empty() ? "" : ", ", other.name);
    }
    throw Error({}, "clip",
                fmt::format("the texture has no clip \"{}\"; it has {}{}", name, known,
                            clips.size() > most_listed ? " and more" : ""));
}

std::vector<Clip> numbered_clips(std::span<const SheetFrame> frames) {
    std::map<std::string_view, std::vector<Numbered>> runs;
    for (const SheetFrame& frame : frames) {
        if (const std::optional<Numbered> member = numbered(frame); member) {
            runs[member->prefix].push_back(*member);
        }
    }
    // Names that are only numbers have no prefix to be called by.
    if (auto bare = runs.extract(""); bare) {
        bare.key() = "all";
        runs.insert(std::move(bare));
    }
    std::vector<Clip> clips;
    for (auto& [prefix, run] : runs) {
        std::ranges::stable_sort(
            run, {}, [](const Numbered& member) { return std::pair(member.number.size(), member.number); });
        Clip& clip = clips.emplace_back(Clip{std::string(prefix)});
        for (const Numbered& member : run) {
            clip.frames.push_back(member.frame);
        }
    }
    return clips;
}

void set_sheet(Resources& resources, TextureId texture, Sheet sheet) {
    const draw::Store& store = *draw::Store::of(resources);
    std::set<const draw::TextureSlot*> pages{&page_of(store, texture)};
    for (const SheetFrame& frame : sheet.frames) {
        pages.insert(&page_of(store, frame.texture));
    }
    std::set<std::string_view> names;
    for (const Clip& clip : sheet.clips) {
        validate(clip);
        if (!names.insert(clip.name).second) {
            throw Error(fmt::format("the sheet has two clips named \"{}\"", clip.name));
        }
        for (const ClipFrame& frame : clip.frames) {
            pages.insert(&page_of(store, frame.texture));
        }
    }
    const auto held = std::make_shared<draw::HeldSheet>(draw::HeldSheet{std::move(sheet)});
    for (std::size_t index = 0; const SheetFrame& frame : held->sheet.frames) {
        if (frame.pivot || frame.slice) {
            held->fitted.emplace(frame.texture.index, index);
        }
        ++index;
    }
    for (const draw::TextureSlot* page : pages) {
        page->sheet = held;
    }
}

std::shared_ptr<const Sheet> sheet_of(const Resources& resources, TextureId texture) {
    return content::stored_sheet(*draw::Store::of(resources), texture);
}

const SheetFrame* content::fitted_frame(const Resources& resources, TextureId texture) {
    const draw::HeldSheet* held =
        texture ? page_of(*draw::Store::of(resources), texture).sheet.get() : nullptr;
    if (held == nullptr) {
        return nullptr;
    }
    const auto found = held->fitted.find(texture.index);
    const SheetFrame* frame = found != held->fitted.end() ? &held->sheet.frames[found->second] : nullptr;
    return frame != nullptr && frame->texture == texture ? frame : nullptr;
}

std::shared_ptr<const Sheet> content::stored_sheet(const draw::Store& store, TextureId texture) {
    const draw::TextureSlot& page = page_of(store, texture);
    const std::size_t regions = page.region_names.size();
    if (!page.sheet || page.sheet->regions.value_or(regions) != regions) {
        Sheet sheet;
        for (const std::string& name : page.region_names) {
            sheet.frames.push_back({name, store.id_of(page.regions.find(name)->second)});
        }
        sheet.clips = numbered_clips(sheet.frames);
        page.sheet = std::make_shared<const draw::HeldSheet>(draw::HeldSheet{std::move(sheet), regions});
    }
    return {page.sheet, &page.sheet->sheet};
}

} // namespace diorama

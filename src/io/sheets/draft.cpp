#include "io/sheets/draft.hpp"

#include "image/size_limit.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/image/codec.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace diorama::internal::io {
namespace {

namespace fs = std::filesystem;

bool within_limit(const PixelRect& rect) {
    return std::ranges::all_of(std::array{rect.x, rect.y, rect.width, rect.height}, [](int number) {
        return number >= -limits::picture_side && number <= limits::picture_side;
    });
}

/// Where a region's stored texels lie in its upright, untrimmed picture.
PixelRect ink_of(const Region& region) {
    const bool turned = region.turn != Turn::none;
    return {region.trim_left, region.trim_top, turned ? region.stored.height : region.stored.width,
            turned ? region.stored.width : region.stored.height};
}

/// The region that shows `window` of another's picture.
Region cut(const Region& region, const PixelRect& window) {
    const PixelRect ink = ink_of(region);
    const PixelRect part = intersection(ink, window);
    if (part.empty()) {
        return {.size = window.size()};
    }
    const PixelRect& from = region.stored;
    const int x = part.x - ink.x;
    const int y = part.y - ink.y;
    PixelRect stored{from.x + x, from.y + y, part.width, part.height};
    if (region.turn == Turn::clockwise) {
        stored = {from.right() - y - part.height, from.y + x, part.height, part.width};
    } else if (region.turn == Turn::counterclockwise) {
        stored = {from.x + y, from.bottom() - x - part.width, part.height, part.width};
    }
    return {stored, region.turn, window.size(), part.x - window.x, part.y - window.y};
}

bool fits(const Slice& slice, Size size) {
    return std::min({slice.left, slice.top, slice.right, slice.bottom}) >= 0 &&
           slice.left <= size.width - slice.right && slice.top <= size.height - slice.bottom;
}

} // namespace

Slice borders_around(const PixelRect& center, Size size) {
    if (!within_limit(center)) {
        return {.left = -1};
    }
    return {center.x, center.y, size.width - center.right(), size.height - center.bottom()};
}

void SheetDraft::fail(std::string place, std::string cause) const {
    throw Error(file.string(), std::move(place), std::move(cause));
}

void SheetDraft::warn(std::string place, std::string cause) const {
    if (context_->log) {
        context_->log(Severity::warning, Error(file.string(), std::move(place), std::move(cause)).what());
    }
}

void SheetDraft::spend(std::int64_t bytes, const std::string& place) {
    if (bytes > limits::file_bytes - spent_) {
        fail(place, fmt::format("the sheet expands past the limit of {} MiB", limits::file_bytes >> 20));
    }
    spent_ += bytes;
}

SheetDraft::Source SheetDraft::read_image(const std::string& name, bool alone) const {
    const auto read = [&](const std::string& spelt) {
        const fs::path path = context_->find(file.parent_path(), spelt);
        return Source{path, context_->read(path)};
    };
    try {
        return read(name);
    } catch (const Error&) {
        // Most engines are handed the image, so an atlas keeps the name and folder that it was exported with
        // long after the pair has been moved or renamed.
        const std::string beside = name.substr(name.find_last_of("/\\:") + 1);
        for (const std::string& other : {beside, alone ? file.stem().string() + ".png" : name}) {
            try {
                if (other != name) {
                    Source source = read(other);
                    warn({},
                         fmt::format(R"(the image "{:.200}" cannot be read, so "{}" is used)", name, other));
                    return source;
                }
            } catch (const Error&) {
                continue;
            }
        }
        throw;
    }
}

std::size_t SheetDraft::load_page(std::string_view reference, Size declared, bool alone) {
    const std::string name = reference.empty() ? file.stem().string() + ".png" : std::string(reference);
    Waiting page{.place = fmt::format("the image \"{:.200}\"", name), .named_in = file};
    try {
        page.source = read_image(name, alone);
        page.size = image::decoded_size(page.source.bytes, page.source.path.string());
    } catch (const Error& error) {
        fail(page.place, error.file() == file ? error.cause() : error.what());
    }
    // The first page is bounded as any image is.
    spend(pages.empty() ? 0 : std::ssize(page.source.bytes) + page.size.area() * 4, page.place);
    if (!declared.empty() && declared != page.size) {
        warn({}, fmt::format("\"{:.200}\" is {} x {} pixels, not {} x {}, so its regions may be out of place",
                             page.source.path.filename().string(), page.size.width, page.size.height,
                             declared.width, declared.height));
    }
    waiting_[pages.size()] = std::move(page);
    pages.emplace_back();
    return pages.size() - 1;
}

Size SheetDraft::page_size(std::size_t page) const {
    return waiting_.contains(page) ? waiting_.at(page).size : pages.at(page).size();
}

Image& SheetDraft::decoded(std::size_t page) {
    if (const auto taken = waiting_.extract(page)) {
        const Waiting& waiting = taken.mapped();
        try {
            pages[page] = decode_image(waiting.source.bytes, waiting.source.path.string());
        } catch (const Error& error) {
            throw Error(waiting.named_in.string(), waiting.place, error.what());
        }
    }
    return pages.at(page);
}

std::string SheetDraft::claim(Names& names, const std::string& name, std::size_t index,
                              std::string_view kind) const {
    std::string free = name;
    while (free.empty() || !names.emplace(free, index).second) {
        free += fmt::format("{}{}", free.empty() ? "" : "#", index);
    }
    if (free != name && !name.empty()) {
        warn({}, fmt::format(R"(two {}s are named "{:.200}", so the later is "{:.200}")", kind, name, free));
    }
    return free;
}

void SheetDraft::add(Piece piece, const std::string& place) {
    Region& region = piece.region;
    const PixelRect ink = ink_of(region);
    region.size = region.size.empty() ? ink.size() : region.size;
    const PixelRect all{0, 0, std::max(region.size.width, 1), std::max(region.size.height, 1)};
    if (!within_limit(ink) || !within_limit(all)) {
        fail(place, fmt::format("the region \"{:.200}\" is past the limit of {} pixels a side", piece.name,
                                limits::picture_side));
    }
    const PixelRect& stored = region.stored;
    if (const Size page = page_size(piece.page); !stored.empty() && !stored.fits(page)) {
        fail(place,
             fmt::format("the region \"{:.200}\", at [{}, {}, {}, {}], leaves its image [0, 0, {}, {}]",
                         piece.name, stored.x, stored.y, stored.width, stored.height, page.width,
                         page.height));
    }
    if (!ink.empty() && !ink.fits(all.size())) {
        warn(place, fmt::format("the region \"{:.200}\" is cut to its untrimmed size", piece.name));
    }
    region = cut(region, all);
    if (piece.slice && !fits(*piece.slice, region.size)) {
        warn(place,
             fmt::format("the nine-slice of \"{:.200}\" does not fit it, and is left out", piece.name));
        piece.slice.reset();
    }
    // Resources keeps an upright copy of what is trimmed or turned.
    const bool copied = region.turn != Turn::none || region.stored.size() != region.size;
    constexpr std::int64_t bookkeeping = 1024;
    spend(bookkeeping + 4 * std::ssize(piece.name) + (copied ? 4 * region.stored.size().area() : 0), place);
    piece.name = claim(piece_names_, piece.name, pieces.size(), "region");
    pieces.push_back(std::move(piece));
}

void SheetDraft::add(PieceRun run) {
    spend(std::ssize(run.pieces) * std::int64_t{sizeof(ClipFrame) + sizeof(std::size_t)}, {});
    run.name = claim(run_names_, run.name, runs_.size(), "clip");
    runs_.push_back(std::move(run));
}

std::optional<std::size_t> SheetDraft::find(std::string_view name) const {
    const auto found = piece_names_.find(name);
    return found != piece_names_.end() ? std::optional(found->second) : std::nullopt;
}

void SheetDraft::add_tags(const std::vector<Tag>& tags) {
    for (const Tag& tag : tags) {
        PieceRun run{tag.name, {}, tag.direction, tag.repeat};
        for (std::size_t frame = tag.from; frame <= tag.to && frame < pieces.size(); ++frame) {
            run.pieces.push_back(frame);
        }
        if (run.pieces.empty() || tag.to >= pieces.size()) {
            warn({}, fmt::format("the tag \"{:.200}\" runs from frame {} to {} of {}, and is {}", tag.name,
                                 tag.from, tag.to, pieces.size(), run.pieces.empty() ? "left out" : "cut"));
        }
        if (!run.pieces.empty()) {
            add(std::move(run));
        }
    }
}

void SheetDraft::fit_frames(const KeyedSlice& slice, std::size_t frames, bool pivots) {
    for (auto key = slice.keys.begin(); key != slice.keys.end(); ++key) {
        const std::size_t end = std::min(key + 1 != slice.keys.end() ? key[1].frame : frames, frames);
        if (key->bounds.empty() || !((pivots && key->pivot) || key->center)) {
            continue;
        }
        for (std::size_t frame = key->frame; frame < end; ++frame) {
            Piece& piece = pieces[frame];
            const Size size = piece.region.size;
            if (pivots && key->pivot) {
                piece.pivot = Vec2((key->bounds.x + key->pivot->x) / size.width,
                                   (key->bounds.y + key->pivot->y) / size.height);
            }
            if (key->center && key->bounds == PixelRect{0, 0, size.width, size.height} &&
                fits(borders_around(*key->center, size), size)) {
                piece.slice = borders_around(*key->center, size);
            }
        }
    }
}

void SheetDraft::add_slices(std::vector<KeyedSlice> slices) {
    const std::size_t frames = pieces.size();
    const auto pivots = std::ranges::count_if(
        slices, [](const KeyedSlice& slice) { return !slice.keys.empty() && slice.keys.front().pivot; });
    for (KeyedSlice& slice : slices) {
        const std::string place = fmt::format("the slice \"{:.200}\"", slice.name);
        std::ranges::stable_sort(slice.keys, {}, &SliceKey::frame);
        bool first = true;
        for (const SliceKey& key : slice.keys) {
            if (key.bounds.empty() || key.frame >= frames) {
                continue;
            }
            if (!within_limit(key.bounds)) {
                fail(place, fmt::format("it is past the limit of {} pixels a side", limits::picture_side));
            }
            const Size size = key.bounds.size();
            Piece piece{std::exchange(first, false) ? slice.name
                                                    : fmt::format("{}#{}", slice.name, key.frame),
                        pieces[key.frame].page, cut(pieces[key.frame].region, key.bounds)};
            if (key.pivot) {
                piece.pivot = Vec2(key.pivot->x / size.width, key.pivot->y / size.height);
            }
            if (key.center) {
                piece.slice = borders_around(*key.center, size);
            }
            add(std::move(piece), place);
        }
        spend(static_cast<std::int64_t>(frames), place);
        fit_frames(slice, frames, pivots == 1);
    }
}

Sheet SheetDraft::make_sheet(Resources& resources, const std::vector<TextureId>& textures) const {
    Sheet sheet;
    for (const Piece& piece : pieces) {
        const TextureId page = textures[piece.page];
        const TextureId texture = piece.whole ? page : resources.add_region(page, piece.name, piece.region);
        sheet.frames.push_back({piece.name, texture, piece.duration, piece.pivot, piece.slice});
    }
    for (const PieceRun& run : runs_) {
        Clip& clip = sheet.clips.emplace_back(Clip{run.name, {}, run.direction, run.repeat});
        for (const std::size_t index : run.pieces) {
            clip.frames.push_back({sheet.frames[index].texture, sheet.frames[index].duration});
        }
    }
    for (Clip& clip : numbered ? numbered_clips(sheet.frames) : std::vector<Clip>()) {
        if (!run_names_.contains(clip.name)) {
            sheet.clips.push_back(std::move(clip));
        }
    }
    return sheet;
}

SheetFile SheetDraft::install(Resources& resources, Sampler sampler) && {
    SheetFile result{.frames = listed, .layers = std::move(layers)};
    try {
        for (Image& page : pages) {
            result.pages.push_back(resources.add_texture(std::exchange(page, {}), sampler));
        }
        result.texture = result.pages.at(0);
        set_sheet(resources, result.texture, make_sheet(resources, result.pages));
    } catch (const Error& error) {
        for (const TextureId page : result.pages) {
            resources.destroy(page);
        }
        fail(error.place(), error.cause());
    }
    return result;
}

} // namespace diorama::internal::io

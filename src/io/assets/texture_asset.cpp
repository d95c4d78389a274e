#include "content/stored_sheet.hpp"
#include "io/assets/cache.hpp"
#include "io/assets/kinds.hpp"
#include "io/sheets/import.hpp"

#include <diorama/image/codec.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama::internal::io {
namespace {

namespace fs = std::filesystem;

void clear_key(Image& image, std::optional<Pixel> key) {
    if (key) {
        std::ranges::replace(image.pixels(), *key, Pixel{});
    }
}

SheetFile add_plain(Image image, const TextureAsset::Options& options, Resources& resources) {
    clear_key(image, options.key);
    const TextureId texture = resources.add_texture(image, options.sheet.sampler);
    return {texture, {texture}};
}

using ByName = std::map<std::string_view, TextureId>;

ByName regions_of(const draw::Store& store, std::span<const TextureId> pages) {
    ByName regions;
    for (const TextureId page : pages) {
        for (const auto& [name, index] : store.texture(page).regions) {
            regions.emplace(name, store.id_of(index));
        }
    }
    return regions;
}

/// Moves pages and their regions to another store: into `pages` in turn, and into the regions of the same
/// names. Returns the handles by the indices that they had.
std::map<std::uint32_t, TextureId> move_pages(draw::Store& from, std::span<const TextureId> fresh,
                                              draw::Store& to, std::vector<TextureId>& pages) {
    std::map<std::string, TextureId, std::less<>> known;
    for (const auto& [name, region] : regions_of(to, pages)) {
        known.emplace(name, region);
    }
    pages.resize(std::max(pages.size(), fresh.size()));
    std::map<std::uint32_t, TextureId> moved;
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        const TextureId page = moved[fresh[i].index] = pages[i] = to.take_texture(from, fresh[i], pages[i]);
        const draw::TextureSlot& source = from.texture(fresh[i]);
        for (const std::string& name : source.region_names) {
            const auto& here = to.texture(page).regions;
            const auto own = here.find(name);
            const TextureId old = own != here.end() ? to.id_of(own->second) : known[name];
            const std::uint32_t index = source.regions.at(name);
            moved[index] = to.take_region(from, from.id_of(index), page, name, old);
        }
    }
    return moved;
}

/// Adds to a sheet what only its earlier self had, since the game may still be showing it. Returns the name
/// of something that it added, or nothing.
std::string keep_lost(Sheet& sheet, const Sheet& old) {
    std::string lost;
    const auto keep = [&]<class Item>(std::vector<Item>& items, const std::vector<Item>& before) {
        std::set<std::string> names;
        for (const Item& item : items) {
            names.insert(item.name);
        }
        for (const Item& item : before) {
            if (!names.contains(item.name)) {
                lost = items.emplace_back(item).name;
            }
        }
    };
    keep(sheet.frames, old.frames);
    keep(sheet.clips, old.clips);
    return lost;
}

void note_changed_fits(const Sheet& sheet, const Sheet& old, AssetCache& cache) {
    std::map<std::uint32_t, const SheetFrame*> frames;
    for (const SheetFrame& frame : sheet.frames) {
        frames.emplace(frame.texture.index, &frame);
    }
    for (const SheetFrame& frame : old.frames) {
        const SheetFrame* now = frames[frame.texture.index];
        if (now != nullptr && (now->pivot != frame.pivot || now->slice != frame.slice)) {
            cache.former_fits.push_back({cache.revision, frame.texture, frame.pivot, frame.slice});
        }
    }
}

void warn(const AssetCache& cache, const fs::path& file, const std::string& cause) {
    if (cache.log) {
        cache.log(Severity::warning, Error(file.string(), {}, cause).what());
    }
}

} // namespace

/// It is made in a Resources of its own, so that a failure at any point leaves nothing behind.
void TextureAsset::load(AssetCache& cache, const fs::path& path) {
    const std::string bytes = cache.read(path);
    const bool first = pages.empty();
    Resources scratch;
    if (const std::optional<SheetFormat> format = sheet_format(bytes, path)) {
        const SheetContext context{
            .log = cache.log,
            .find = [&](const fs::path& folder, std::string_view name) { return cache.find(folder, name); },
            .read = [&](const fs::path& other) { return cache.read(other); }};
        SheetDraft draft = import_sheet(bytes, path, *format, options.sheet, context);
        for (Image& page : draft.pages) {
            clear_key(page, options.key);
        }
        take(cache, scratch, std::move(draft).install(scratch, options.sheet.sampler), false);
    } else {
        take(cache, scratch, add_plain(decode_image(bytes, path.string()), options, scratch), true);
    }
    if (first) {
        try {
            link_maps(cache);
        } catch (const Error&) {
            forget(cache);
            throw;
        }
    }
}

void TextureAsset::embed(AssetCache& cache, std::string_view bytes) {
    sheet = add_plain(decode_image(bytes), options, cache.resources);
    pages = sheet.pages;
}

void TextureAsset::take(AssetCache& cache, Resources& from, const SheetFile& fresh, bool is_plain) {
    Resources& resources = cache.resources;
    draw::Store& source = *draw::Store::of(from);
    draw::Store& store = *draw::Store::of(resources);
    const Size before = pages.empty() ? Size() : resources.size(sheet.texture);
    const std::shared_ptr<const Sheet> old =
        plain ? std::make_shared<Sheet>() : sheet_of(resources, sheet.texture);
    const ByName coming = regions_of(source, fresh.pages);
    for (const SheetFrame& frame : old->frames) {
        if (store.texture(frame.texture).owner != frame.texture.index && !coming.contains(frame.name)) {
            store.detach(frame.texture);
        }
    }
    Sheet next = is_plain ? Sheet() : *sheet_of(from, fresh.texture);
    const std::map<std::uint32_t, TextureId> moved = move_pages(source, fresh.pages, store, pages);
    sheet = fresh;
    sheet.texture = pages.front();
    std::copy_n(pages.begin(), fresh.pages.size(), sheet.pages.begin());
    plain = plain && is_plain;
    if (const Size size = resources.size(sheet.texture);
        plain && (size.width < before.width || size.height < before.height)) {
        warn(cache, file,
             fmt::format("it has shrunk from {} x {} to {} x {}, so frames beyond that are cut", before.width,
                         before.height, size.width, size.height));
    }
    if (plain) {
        return;
    }
    for (SheetFrame& frame : next.frames) {
        frame.texture = moved.at(frame.texture.index);
    }
    for (Clip& clip : next.clips) {
        for (ClipFrame& frame : clip.frames) {
            frame.texture = moved.at(frame.texture.index);
        }
    }
    note_changed_fits(next, *old, cache);
    if (const std::string lost = keep_lost(next, *old); !lost.empty()) {
        warn(cache, file, fmt::format("it no longer has \"{:.200}\", which stays as it was", lost));
    }
    set_sheet(resources, sheet.texture, std::move(next));
}

void TextureAsset::link_maps(AssetCache& cache) {
    const TextureMaps wanted = options.sheet.maps;
    const std::size_t count = sheet.pages.size();
    maps.clear();
    const auto pages_of = [&](TextureId map) {
        std::vector<TextureId> found(map ? 1 : count, map);
        if (const std::shared_ptr<TextureAsset> asset = cache.asset_of(map)) {
            maps.push_back(asset);
            found = count > 1 ? asset->sheet.pages : found;
        }
        return found;
    };
    const std::vector<TextureId> normals = pages_of(wanted.normal);
    const std::vector<TextureId> emissions = pages_of(wanted.emission);
    for (const std::size_t given : {normals.size(), emissions.size()}) {
        if (given != count) {
            throw Error(fmt::format(
                "the texture has {} pages or frames, and so must its maps, but one has {}", count, given));
        }
    }
    for (std::size_t page = 0; page < count; ++page) {
        cache.resources.set_maps(sheet.pages[page], {normals[page], emissions[page]});
    }
}

bool TextureAsset::follow(AssetCache& cache) {
    if (!maps.empty()) {
        std::optional<Error> unlike;
        try {
            link_maps(cache);
        } catch (const Error& cause) {
            unlike = Error(file.string(), {}, cause.cause());
        }
        cache.report(cache.asset_of(sheet.texture), &Asset::misfit, std::move(unlike));
    }
    return false;
}

bool TextureAsset::intact(const AssetCache& cache) const {
    return std::ranges::all_of(pages, [&](TextureId page) { return cache.resources.contains(page); });
}

void TextureAsset::forget(AssetCache& cache) {
    for (const TextureId page : pages) {
        if (cache.resources.contains(page)) {
            cache.resources.destroy(page);
        }
    }
}

} // namespace diorama::internal::io

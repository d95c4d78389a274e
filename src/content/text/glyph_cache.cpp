#include "content/text/glyph_cache.hpp"

#include "draw/store.hpp"

#include <algorithm>

namespace diorama::internal::content {
namespace {

constexpr int page_side = 512;

/// Beyond this many texels, pages that no frame is using are let go.
constexpr std::int64_t texels_kept = std::int64_t{16} * page_side * page_side;

std::optional<PixelRect> take_room(GlyphCache::Page& page, Size size) {
    const int height = (size.height + 3) / 4 * 4;
    auto shelf = std::ranges::find_if(page.shelves, [&](const GlyphCache::Page::Shelf& each) {
        return each.height >= height && each.height <= height * 3 / 2 && each.used + size.width <= page_side;
    });
    if (shelf == page.shelves.end()) {
        const int top = page.shelves.empty() ? 0 : page.shelves.back().top + page.shelves.back().height;
        if (top + height > page_side) {
            return std::nullopt;
        }
        shelf = page.shelves.insert(shelf, {top, height});
    }
    shelf->used += size.width;
    return PixelRect{shelf->used - size.width, shelf->top, size.width, size.height};
}

} // namespace

const GlyphCache::Entry& GlyphCache::add(const Typeface& face, const GlyphKey& key) {
    constexpr double step = 1.0 / GlyphKey::steps;
    const GlyphPicture picture = face.picture(key.glyph, key.em * step / face.info().size, key.shift * step);
    Entry entry = room_for(picture.image.size(), face.filter());
    entry.corner = picture.corner;
    store_->update_texture(entry.texture, picture.image, entry.frame.x, entry.frame.y);
    entry.page->keys.push_back(key);
    return entries_[key] = entry;
}

GlyphCache::Entry GlyphCache::room_for(Size size, Filter filter) {
    if (std::max(size.width, size.height) > page_side / 2) {
        Page& own = add_page(size, filter);
        return {&own, own.texture, {0, 0, size.width, size.height}};
    }
    Page*& open = open_[filter];
    std::optional<PixelRect> frame = open != nullptr ? take_room(*open, size) : std::nullopt;
    if (!frame) {
        open = &add_page({page_side, page_side}, filter);
        frame = take_room(*open, size);
    }
    return {open, open->texture, *frame};
}

GlyphCache::Page& GlyphCache::add_page(Size size, Filter filter) {
    evict(size.area());
    const TextureId texture = store_->add_texture(Image(size), filter);
    texels_ += size.area();
    return pages_.emplace_back(Page{.texture = texture, .size = size});
}

/// Frees at most twice what is wanted. Early in a frame that needs more than is kept, all the pages that it
/// is about to use look idle.
void GlyphCache::evict(std::int64_t wanted) {
    const std::int64_t goal = std::max(texels_kept - wanted, texels_ - 2 * wanted);
    const auto last_needed = [&](const Page& page) {
        return store_->texture(page.texture).lease.use_count() > 1 ? now_ : page.last_used;
    };
    while (texels_ > goal) {
        const auto oldest = std::ranges::min_element(pages_, {}, last_needed);
        if (oldest == pages_.end() || last_needed(*oldest) == now_) {
            return;
        }
        for (const GlyphKey& key : oldest->keys) {
            entries_.erase(key);
        }
        for (auto& [filter, page] : open_) {
            page = page == &*oldest ? nullptr : page;
        }
        store_->destroy(oldest->texture);
        texels_ -= oldest->size.area();
        pages_.erase(oldest);
    }
}

} // namespace diorama::internal::content

#pragma once

#include "content/text/typeface.hpp"

#include <list>
#include <unordered_map>

namespace diorama::internal::draw {
class Store;
}

namespace diorama::internal::content {

/// Which picture of a glyph is wanted.
struct GlyphKey {
    static constexpr int steps = 4; ///< To a pixel, of size and of shift.

    std::uint64_t face = 0;
    std::uint32_t glyph = 0;
    std::uint16_t em = 0; ///< In steps; 0 for a glyph that does not scale.
    std::uint16_t shift = 0;

    friend bool operator==(const GlyphKey&, const GlyphKey&) = default;
};

/// The pictures of the glyphs that have been drawn lately with one Resources, in textures of that Resources.
/// A picture depends on its key alone, so nothing that is drawn depends on what is kept here.
class GlyphCache {
public:
    struct Page;

    struct Entry {
        Page* page = nullptr;
        TextureId texture;
        PixelRect frame;
        Vec2 corner; ///< As in GlyphPicture.
    };

    struct Page {
        /// A row of glyphs, filled from the left.
        struct Shelf {
            int top = 0;
            int height = 0;
            int used = 0;
        };

        TextureId texture;
        Size size;
        std::uint64_t last_used = 0;
        std::vector<Shelf> shelves;
        std::vector<GlyphKey> keys;
    };

    explicit GlyphCache(draw::Store& store) : store_(&store) {}

    /// Starts a text. The textures that find() gives from here on last at least until the next call.
    void begin() { ++now_; }

    const Entry& find(const Typeface& face, const GlyphKey& key) {
        const auto found = entries_.find(key);
        const Entry& entry = found != entries_.end() ? found->second : add(face, key);
        entry.page->last_used = now_;
        return entry;
    }

private:
    struct Hash {
        std::size_t operator()(const GlyphKey& key) const noexcept {
            return (key.face << 44) + (std::uint64_t{key.em} << 24) + std::uint64_t{key.glyph} * 4 +
                   key.shift;
        }
    };

    const Entry& add(const Typeface& face, const GlyphKey& key);
    Entry room_for(Size size, Filter filter);
    Page& add_page(Size size, Filter filter);
    void evict(std::int64_t wanted);

    draw::Store* store_;
    std::uint64_t now_ = 0;
    std::int64_t texels_ = 0;
    std::list<Page> pages_;
    std::unordered_map<Filter, Page*> open_; ///< The page that small glyphs go on.
    std::unordered_map<GlyphKey, Entry, Hash> entries_;
};

} // namespace diorama::internal::content

#include "vulkan/inks.hpp"

#include <algorithm>
#include <bit>
#include <climits>

namespace diorama::vulkan {
namespace {

Ink measure(const draw::Picture& picture, const PixelRect& texels) {
    int left = INT_MAX;
    int top = INT_MAX;
    int right = 0;
    int bottom = 0;
    bool solid = true;
    for (int x = texels.x / 64 * 64; x < texels.right(); x += 64) {
        const std::uint64_t within =
            UINT64_MAX << std::max(texels.x - x, 0) & UINT64_MAX >> std::max(x + 64 - texels.right(), 0);
        const std::uint64_t* ink_rows = picture.ink(x / 64);
        const std::uint64_t* solid_rows = picture.solid(x / 64);
        std::uint64_t inked = 0;
        for (int y = texels.y; y < texels.bottom(); ++y) {
            solid = solid && (solid_rows[y] & within) == within;
            if ((ink_rows[y] & within) != 0) {
                inked |= ink_rows[y] & within;
                top = std::min(top, y);
                bottom = std::max(bottom, y + 1);
            }
        }
        if (inked != 0) {
            left = std::min(left, x + std::countr_zero(inked));
            right = x + 64 - std::countl_zero(inked);
        }
    }
    return {right > 0 ? PixelRect{left, top, right - left, bottom - top} : PixelRect(), solid};
}

} // namespace

Ink Inks::find(const draw::Look& look, const draw::Picture& picture) {
    PixelRect texels = readable(look);
    texels.x += look.x.offset;
    texels.y += look.y.offset;
    std::uint64_t hash = picture.identity();
    for (const int part : {texels.x, texels.y, texels.width, texels.height}) {
        hash = (hash + part) * 0x9e3779b97f4a7c15;
    }
    Entry& entry = entries_[hash >> (64 - index_bits)];
    if (entry.identity != picture.identity() || entry.version != picture.version() ||
        entry.texels != texels) {
        entry = {picture.identity(), picture.version(), texels, measure(picture, texels)};
    }
    Ink ink = entry.ink;
    ink.bounds.x -= look.x.offset;
    ink.bounds.y -= look.y.offset;
    return ink;
}

} // namespace diorama::vulkan

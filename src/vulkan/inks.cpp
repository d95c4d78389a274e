#include "vulkan/inks.hpp"

#include <algorithm>
#include <bit>
#include <climits>

namespace diorama::internal::vulkan {
namespace {

Ink measure(const draw::Picture& picture, const PixelRect& texels) {
    int left = INT_MAX;
    int top = INT_MAX;
    int right = 0;
    int bottom = 0;
    PixelRect solid_rows;
    int solid_run = 0;
    for (int y = texels.y; y < texels.bottom(); ++y) {
        ++solid_run;
        for (int x = texels.x / 64 * 64; x < texels.right(); x += 64) {
            const std::uint64_t within =
                UINT64_MAX << std::max(texels.x - x, 0) & UINT64_MAX >> std::max(x + 64 - texels.right(), 0);
            solid_run = (picture.solid(x / 64)[y] & within) == within ? solid_run : 0;
            if (const std::uint64_t inked = picture.ink(x / 64)[y] & within; inked != 0) {
                left = std::min(left, x + std::countr_zero(inked));
                right = std::max(right, x + 64 - std::countl_zero(inked));
                top = std::min(top, y);
                bottom = y + 1;
            }
        }
        if (solid_run > solid_rows.height) {
            solid_rows = {texels.x, y + 1 - solid_run, texels.width, solid_run};
        }
    }
    return {right > 0 ? PixelRect{left, top, right - left, bottom - top} : PixelRect(), solid_rows};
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
    for (PixelRect* rect : {&ink.bounds, &ink.solid_rows}) {
        rect->x -= look.x.offset;
        rect->y -= look.y.offset;
    }
    return ink;
}

} // namespace diorama::internal::vulkan

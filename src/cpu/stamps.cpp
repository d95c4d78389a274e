#include "cpu/stamps.hpp"

#include "image/premultiply.hpp"

#include <algorithm>

namespace diorama::internal::cpu {
namespace {

/// Once the memory is full it is emptied after this many passes, so that stamps of what has gone make way,
/// while a scene with more sprites than fit does not make them all again in every frame.
constexpr int patience = 240;

/// By alpha, the w for which (d w + 2^14) >> 15 is round(d (255 - alpha) / 255) for every byte d. It is
/// the whole number just under the true weight or just over it: one of them is always exact.
constexpr auto weights = [] {
    std::array<std::uint16_t, 256> table{};
    for (std::uint32_t left = 0; left < table.size(); ++left) {
        const std::uint32_t under = std::min(left * 32768 / 255, 32767U);
        bool exact = true;
        for (std::uint32_t d = 0; d < 256; ++d) {
            exact = exact && (d * under + 16384) >> 15 == image::multiply_bytes(d, left);
        }
        table[255 - left] = static_cast<std::uint16_t>(exact ? under : under + 1);
    }
    return table;
}();

} // namespace

void Stamps::begin() {
    if (full_ && ++passes_full_ == patience) {
        std::ranges::fill(places_, Place());
        count_ = texels_used_ = bits_used_ = 0;
        full_ = false;
        passes_full_ = 0;
    }
}

const Stamp* Stamps::find(const draw::Picture& picture, const PixelRect& part, std::uint32_t color) {
    const Key key{picture.identity(), picture.version(), part, color};
    std::uint64_t hash = 0;
    for (const std::uint64_t word : {key.identity, key.version, std::uint64_t{color},
                                     static_cast<std::uint64_t>(part.x << 16 | part.y)}) {
        hash = (hash + word) * 0x9e3779b97f4a7c15;
    }
    const std::lock_guard lock(mutex_);
    std::size_t at = (hash >> 40) % places_.size();
    while (places_[at].key.identity != 0 && places_[at].key != key) {
        at = (at + 1) % places_.size();
    }
    Place& place = places_[at];
    if (place.key.identity == 0) {
        if (count_ == places_.size() / 2 || !make(picture, key, place.stamp)) {
            full_ = true;
            return nullptr;
        }
        place.key = key;
        ++count_;
    }
    return &place.stamp;
}

bool Stamps::make(const draw::Picture& picture, const Key& key, Stamp& stamp) {
    const auto [left, top, width, height] = key.part;
    // One margin serves the row before it and the row after it.
    const int margin = cell_width_;
    const int pitch = width + margin;
    const std::size_t size = margin + static_cast<std::size_t>(pitch) * height;
    const std::size_t rows = height + 2 * swath_rows;
    if (texels_used_ + size > Stamp::to_weights || bits_used_ + 2 * rows > memory_->bits.size()) {
        return false;
    }
    std::uint32_t* texels = &memory_->planes[texels_used_];
    std::uint64_t* bits = &memory_->bits[bits_used_];
    texels_used_ += size;
    bits_used_ += 2 * rows;
    std::fill_n(texels, size, 0);
    std::fill_n(bits, 2 * rows, 0);
    std::uint64_t* ink = bits + swath_rows;
    std::uint64_t* solid = ink + rows;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const std::uint32_t texel = image::multiply(picture.row(top + y)[left + x], key.color);
            texels[margin + y * pitch + x] = texel;
            ink[y] |= std::uint64_t{texel != 0} << x;
            solid[y] |= std::uint64_t{texel >> 24 == 255} << x;
        }
    }
    std::transform(texels, texels + size, texels + Stamp::to_weights,
                   [](std::uint32_t texel) { return weights[texel >> 24] * 0x10001U; });
    stamp = {texels + margin, ink, solid, pitch};
    return true;
}

} // namespace diorama::internal::cpu

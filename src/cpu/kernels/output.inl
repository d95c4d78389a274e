// Writing finished tiles to the target. Memory takes them more slowly than a core can send them, so a tile's
// rows go out one at a time while the next tile is being walked, which does not touch the colours.

/// A picture this large would not have stayed in a core's own cache anyway.
constexpr int streamed_pixels = 1 << 20;

HWY_INLINE Outgoing outgoing(const Tile& tile, std::uint32_t* colors) {
    const auto [target, stride, bgra] = tile.target;
    for (int i = 0; bgra && i < tile.box.height * tile_side; i += lanes) {
        hn::Store(rearrange(hn::Load(du, colors + i), 0x03000102), du, colors + i);
    }
    // Whole cache lines of a large picture go straight to memory, instead of being read in to be overwritten.
    const bool streamed = tile.pass->region.size().area() >= streamed_pixels &&
                          (std::bit_cast<std::uintptr_t>(target) | stride * 4) % 64 == 0;
    return {colors, target + tile.box.y * stride + tile.box.x, stride, tile.box.size(), 0, streamed};
}

HWY_INLINE void send_row(Outgoing& out) {
    const std::uint32_t* from = out.colors + out.sent * tile_side;
    std::uint32_t* to = out.target + out.sent * out.stride;
    ++out.sent;
    if (out.size.width < tile_side) {
        std::copy_n(from, out.size.width, to);
    } else if (out.streamed) {
#pragma GCC unroll 16
        for (int i = 0; i < tile_side; i += lanes) {
            hn::Stream(hn::Load(du, from + i), du, to + i);
        }
    } else {
#pragma GCC unroll 16
        for (int i = 0; i < tile_side; i += lanes) {
            hn::StoreU(hn::Load(du, from + i), du, to + i);
        }
    }
}

HWY_NOINLINE void send_rest(Outgoing& out) {
    while (!out.done()) {
        send_row(out);
    }
}

// Writing a finished tile to the target.

/// A picture this large would not have stayed in a core's own cache anyway.
constexpr int streamed_pixels = 1 << 20;

HWY_NOINLINE void write_out(const Tile& tile, std::uint32_t* colors) {
    const auto [x, y, width, height] = tile.box;
    const auto [target, stride, bgra] = tile.target;
    for (int i = 0; bgra && i < height * tile_side; i += lanes) {
        hn::Store(rearrange(hn::Load(du, colors + i), 0x03000102), du, colors + i);
    }
    // Whole cache lines of a large picture go straight to memory, instead of being read in to be overwritten.
    const bool streamed = tile.pass->region.size().area() >= streamed_pixels &&
                          (std::bit_cast<std::uintptr_t>(target) | stride * 4) % 64 == 0;
    for (int row = 0; row < height; ++row, colors += tile_side) {
        std::uint32_t* to = target + (y + row) * stride + x;
        if (width < tile_side) {
            std::copy_n(colors, width, to);
        } else if (streamed) {
#pragma GCC unroll 16
            for (int i = 0; i < tile_side; i += lanes) {
                hn::Stream(hn::Load(du, colors + i), du, to + i);
            }
        } else {
#pragma GCC unroll 16
            for (int i = 0; i < tile_side; i += lanes) {
                hn::StoreU(hn::Load(du, colors + i), du, to + i);
            }
        }
    }
}

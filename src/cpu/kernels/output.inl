// Writing a finished tile to the target.

/// A picture this large would not have stayed in a core's own cache anyway.
constexpr int streamed_pixels = 1 << 20;

HWY_NOINLINE void write_out(const Tile& tile, std::uint32_t* colors) {
    const auto [x, y, width, height] = tile.box;
    const auto [target, stride, bgra] = tile.target;
    for (std::uint64_t rows = bgra ? bits_between(0, height) & ~tile.repeated_rows : 0; rows != 0;
         rows &= rows - 1) {
        std::uint32_t* row = colors + std::countr_zero(rows) * tile_side;
        for (int i = 0; i < tile_side; i += lanes) {
            hn::Store(rearrange(hn::Load(du, row + i), 0x03000102), du, row + i);
        }
    }
    // Whole cache lines of a large picture go straight to memory, instead of being read in to be overwritten.
    const bool streamed = tile.pass->region.size().area() >= streamed_pixels &&
                          (std::bit_cast<std::uintptr_t>(target) | stride * 4) % 64 == 0;
    const std::uint32_t* from = colors;
    for (int row = 0; row < height; ++row) {
        from = (tile.repeated_rows >> row & 1) != 0 ? from : colors + row * tile_side;
        std::uint32_t* to = target + (y + row) * stride + x;
        if (width < tile_side) {
            std::copy_n(from, width, to);
        } else if (streamed) {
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
}

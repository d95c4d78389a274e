#pragma once

#include <diorama/image/image.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace diorama::internal::image {

/// Pixels as places in a list of colours.
struct Indexed {
    std::vector<Pixel> palette;
    std::vector<std::uint8_t> indices;
    bool exact = true;
};

/// Whether there are at most 256 different pixels.
bool fits_a_palette(std::span<const Pixel> pixels);

/// Takes pixels that are opaque or clear black. Up to 256 different ones are kept exactly. More are replaced
/// by the nearest of 255 that are chosen to make the squared error small, and clear ones stay clear.
/// Clear is the palette's last entry, unless there are exactly 256 opaque colours and it is not needed.
Indexed index_colors(std::span<const Pixel> pixels);

} // namespace diorama::internal::image

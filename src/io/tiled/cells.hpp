#pragma once

#include "io/tiled/element.hpp"

#include <diorama/core/rect.hpp>

#include <cstdint>
#include <functional>
#include <span>

namespace diorama::io::tiled {

/// Is given each row's tile numbers, flags included, which it may overwrite.
using RowVisitor = std::function<void(int y, std::span<std::uint32_t> gids)>;

/// Decodes a layer's <data>, which must hold just the cells of `size`.
void read_cells(const Element& data, Size size, const RowVisitor& visit);

} // namespace diorama::io::tiled

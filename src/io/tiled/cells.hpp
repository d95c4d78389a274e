#pragma once

#include "io/tiled/element.hpp"

#include <diorama/core/rect.hpp>

#include <cstdint>
#include <functional>
#include <span>

namespace diorama::internal::io::tiled {

/// Is given each row's tile numbers, flags included, which it may overwrite.
using RowVisitor = std::function<void(int y, std::span<std::uint32_t> gids)>;

/// Decodes a layer's <data>, or a <chunk> of it, which must hold just the cells of `size`. The encoding is
/// that of `data` either way.
void read_cells(const Element& data, const Element& part, Size size, const RowVisitor& visit);

} // namespace diorama::internal::io::tiled

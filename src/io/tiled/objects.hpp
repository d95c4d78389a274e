#pragma once

#include "io/tiled/sources.hpp"

#include <diorama/content/map_object.hpp>

namespace diorama::internal::io::tiled {

/// The template that an <object> is an instance of, or null.
const Element* template_of(const Element& object, Sources& sources);

/// An <object>, with what it takes from its template, but without its tile. `ground` takes the coordinates
/// that Tiled keeps objects in to those that are seen.
MapObject read_object(const Element& object, const Affine& ground, Sources& sources);

/// That for an isometric grid of cells of a size whose topmost vertex is at `top`.
Affine isometric_ground(Vec2 cell_size, Vec2 top);

} // namespace diorama::internal::io::tiled

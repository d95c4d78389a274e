#pragma once

#include "io/tiled/element.hpp"

#include <diorama/content/map_properties.hpp>

namespace diorama::internal::io::tiled {

/// Those in an element's <properties>.
MapProperties read_properties(const Element& owner);

/// Adds those of `base` that `own` lacks, and likewise the members of a class that both have.
void inherit(MapProperties& own, const MapProperties& base);

/// Roughly the memory that a copy takes.
std::size_t footprint(const MapProperties& properties);

/// An element's class, which Tiled calls its type in all versions but one.
std::string class_of(const Element& element);

} // namespace diorama::internal::io::tiled

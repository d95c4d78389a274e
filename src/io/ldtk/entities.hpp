#pragma once

#include "io/ldtk/project.hpp"

namespace diorama::internal::io::ldtk {

/// The fields of a level or an entity.
MapProperties read_fields(const Node& owner, const Project& project);

MapObject read_entity(const Node& entity, const Project& project);

} // namespace diorama::internal::io::ldtk

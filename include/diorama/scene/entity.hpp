#pragma once

#include <diorama/core/handle.hpp>

namespace diorama {

/// A thing in a Scene. The default is none; as a parent, that is the top of the hierarchy.
using Entity = Handle<struct EntityTag>;

} // namespace diorama

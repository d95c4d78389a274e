#pragma once

#include "browser/placing.hpp"

namespace diorama::editor {

/// The items of a menu that makes an entity with one component, the game's own included.
void draw_create_items(Document& document, const Spot& place);

} // namespace diorama::editor

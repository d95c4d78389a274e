#pragma once

namespace diorama {

/// A component that says an entity and its descendants seldom change. Their sprites are then kept in a
/// spatial index, and a frame pays only for those in view. The picture is the same.
///
/// They may still be changed in every way, at the cost of making the index again. The one rule is to write to
/// a descendant's Transform or Sprite only through a reference that was got since the last step() or draw().
struct Still {};

} // namespace diorama

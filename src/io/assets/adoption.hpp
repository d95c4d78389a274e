#pragma once

#include "io/assets/cache.hpp"

namespace diorama::internal::io {

/// Moves all that one cache has loaded into another, which has its own Resources, and gives it to `holder`.
/// Where both have a thing, the one in `to` stays. `from` is then fit only to be destroyed.
void adopt(AssetCache& from, AssetCache& to, Holder& holder);

} // namespace diorama::internal::io

#pragma once

#include "draw/store.hpp"

#include <diorama/content/sheet.hpp>

namespace diorama::internal::content {

/// As sheet_of(), for code that has a frame and no Resources.
std::shared_ptr<const Sheet> stored_sheet(const draw::Store& store, TextureId texture);

} // namespace diorama::internal::content

#pragma once

#include "document.hpp"

namespace diorama::cli {

/// A font, showing its first characters until it is given a text.
std::unique_ptr<Document> open_font(const std::filesystem::path& path, Assets& assets);

} // namespace diorama::cli

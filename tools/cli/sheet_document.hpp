#pragma once

#include "document.hpp"

namespace diorama::cli {

/// An Aseprite file, or else an atlas. `frame` is as in Selection.
std::unique_ptr<Document> open_sheet(const std::filesystem::path& path, bool aseprite,
                                     const std::string& frame, Assets& assets);

} // namespace diorama::cli

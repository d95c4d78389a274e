#pragma once

#include "io/sheets/draft.hpp"

namespace diorama::internal::io {

/// Aseprite's JSON counts a tag's frames in its sprite, even when the sheet has others or fewer. This counts
/// them in the draft's pieces where their names tell how, and warns where the names only show a mismatch.
std::vector<Tag> tags_in_sheet(std::vector<Tag> tags, const SheetDraft& draft);

} // namespace diorama::internal::io

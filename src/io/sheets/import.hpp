#pragma once

#include "io/sheets/draft.hpp"

namespace diorama::internal::io {

enum class SheetFormat : std::uint8_t { aseprite, json, libgdx, starling };

/// Goes by content, and by the extension where that is cut short; none for any other kind of file.
std::optional<SheetFormat> sheet_format(std::string_view bytes, const std::filesystem::path& path);

/// Reads `bytes` as the file at `path`, which need not exist. Of `options`, only the layers count. `context`
/// must outlive the result.
SheetDraft import_sheet(std::string_view bytes, const std::filesystem::path& path, SheetFormat format,
                        const SheetOptions& options, const SheetContext& context);

/// Whether JSON is an atlas. Throws Error for some that is not valid.
bool is_json_atlas(std::string_view text, const std::filesystem::path& path);

/// The importers, each of which fills an empty draft.
void import_aseprite(std::string_view bytes, const SheetOptions& options, SheetDraft& draft);
void import_json_atlas(std::string_view text, const SheetContext& context, SheetDraft& draft);
void import_libgdx_atlas(std::string_view text, SheetDraft& draft);
void import_starling_atlas(std::string_view text, SheetDraft& draft);

} // namespace diorama::internal::io

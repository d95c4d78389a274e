#include "browser/listing.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace diorama::editor {
namespace {

char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

} // namespace

std::optional<FileKind> kind_by_name(const std::filesystem::path& file) {
    using enum FileKind;
    // clang-format off
    constexpr std::array<std::pair<std::string_view, FileKind>, 16> kinds{{
        {".png", image}, {".jpg", image}, {".jpeg", image}, {".webp", image},
        {".ase", aseprite}, {".aseprite", aseprite}, {".atlas", atlas}, {".xml", atlas},
        {".tmx", map}, {".tmj", map}, {".ldtk", map}, {".json", scene},
        {".fnt", font}, {".ttf", font}, {".otf", font}, {".ttc", font}}};
    // clang-format on
    const std::string extension = file.extension().string();
    for (const auto& [known, kind] : kinds) {
        if (std::ranges::equal(extension, known, {}, lower)) {
            return kind;
        }
    }
    return std::nullopt;
}

std::vector<Listed> list_folder(const std::filesystem::path& folder) {
    std::vector<Listed> found;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        std::error_code unknown;
        Listed listed{entry->path(), entry->path().filename().string(), entry->is_directory(unknown)};
        if (!listed.name.starts_with('.') &&
            (listed.folder || (entry->is_regular_file(unknown) && kind_by_name(listed.path)))) {
            listed.changed = listed.folder ? listed.changed : entry->last_write_time(unknown);
            found.push_back(std::move(listed));
        }
    }
    std::ranges::sort(found, [](const Listed& a, const Listed& b) {
        if (a.folder != b.folder) {
            return a.folder;
        }
        return std::ranges::equal(a.name, b.name, {}, lower, lower)
                   ? a.name < b.name
                   : std::ranges::lexicographical_compare(a.name, b.name, {}, lower, lower);
    });
    return found;
}

bool mentions(std::string_view text, std::string_view part) {
    return part.empty() || !std::ranges::search(text, part, {}, lower, lower).empty();
}

} // namespace diorama::editor

#include "io/font_file.hpp"

#include "core/text.hpp"
#include "image/size_limit.hpp"
#include "io/bmfont/description.hpp"
#include "io/json.hpp"
#include "io/text_place.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>
#include <diorama/image/codec.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace diorama::internal::io {
namespace {

using namespace std::string_view_literals;

bool is_opentype(std::string_view bytes) {
    return std::ranges::count(std::array{"\0\1\0\0"sv, "OTTO"sv, "true"sv, "ttcf"sv}, bytes.substr(0, 4)) > 0;
}

template <class Work>
auto for_page(const bmfont::Description& description, int id, const Work& work) try {
    return work();
} catch (const Error& error) {
    throw Error({}, description.pages.at(id).place, fmt::format("page {}: {}", id, error.what()));
}

/// None is decoded until all are known to fit.
std::map<int, Image> load_pages(const bmfont::Description& description, const LoadPage& load_page) {
    std::map<int, PageFile> files;
    std::int64_t bytes = 0;
    for (const auto& page : description.pages) {
        bytes += for_page(description, page.first, [&] {
            const PageFile& file = files[page.first] = load_page(page.second.file);
            return std::ssize(file.bytes) + 4 * image::decoded_size(file.bytes, file.path.string()).area();
        });
        if (bytes > limits::file_bytes) {
            throw Error({}, page.second.place,
                        fmt::format("the pages are past the limit of {} MiB", limits::file_bytes >> 20));
        }
    }
    std::map<int, Image> images;
    for (const auto& file : files) {
        images[file.first] = for_page(description, file.first, [&] {
            return decode_image(file.second.bytes, file.second.path.string());
        });
    }
    return images;
}

} // namespace

bool looks_like_font(std::string_view bytes, const std::filesystem::path& file) {
    const auto has_extension = [&](std::string_view extension) {
        return core::equal_ignoring_case(file.extension().string(), extension);
    };
    if (is_opentype(bytes) || bytes.starts_with("BMF") ||
        std::ranges::any_of(std::array{".fnt"sv, ".bmfont"sv, ".ttf"sv, ".otf"sv}, has_extension)) {
        return true;
    }
    // A scene or a map may hold any of these words in its user's own data.
    const auto mentions = [&](std::string_view word) { return bytes.find(word) != std::string_view::npos; };
    if (looks_like_json(bytes)) {
        return mentions("\"xadvance\"") && !mentions("\"diorama\"") && !mentions("\"tilewidth\"");
    }
    return first_letter(bytes) == '<' ? bytes.find("<font") < bytes.find("<map") : mentions("lineHeight=");
}

Font read_font(std::string bytes, const std::filesystem::path& file, Filter filter,
               const LoadPage& load_page) try {
    if (is_opentype(bytes)) {
        return Font::from_opentype(std::move(bytes));
    }
    bmfont::Description description = bmfont::describe(bytes, file);
    description.font.filter = filter == Filter::automatic && !description.smooth ? Filter::nearest : filter;
    const std::map<int, Image> images = load_pages(description, load_page);
    return Font(bmfont::with_pages(std::move(description), images));
} catch (const Error& error) {
    throw Error(file.string(), error.place(), error.cause());
}

} // namespace diorama::internal::io

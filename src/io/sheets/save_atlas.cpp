#include <diorama/io/pack.hpp>

#include <diorama/core/draft_file.hpp>
#include <diorama/core/error.hpp>
#include <diorama/image/codec.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <deque>

namespace diorama {
namespace {

namespace fs = std::filesystem;

std::string json_string(const std::string& text) try {
    return nlohmann::json(text).dump();
} catch (const nlohmann::json::type_error&) {
    throw Error(fmt::format("the name \"{}\" is not UTF-8, which JSON needs", text));
}

std::string frame_text(const PackedRegion& packed) {
    const Region& region = packed.region;
    const PixelRect& at = region.stored;
    if (region.turn != Turn::none) {
        throw Error(fmt::format("the region \"{}\" is turned, and is not one that was packed", packed.name));
    }
    const Size size = region.size.empty() ? at.size() : region.size;
    return fmt::format(R"(    {}: {{
      "frame": {{"x": {}, "y": {}, "w": {}, "h": {}}}, "rotated": false, "trimmed": {},
      "spriteSourceSize": {{"x": {}, "y": {}, "w": {}, "h": {}}}, "sourceSize": {{"w": {}, "h": {}}}
    }})",
                       json_string(packed.name), at.x, at.y, at.width, at.height, size != at.size(),
                       region.trim_left, region.trim_top, at.width, at.height, size.width, size.height);
}

std::string page_text(const PackedPage& page, std::size_t index, std::span<const fs::path> files) {
    std::string frames;
    for (const PackedRegion& region : page.regions) {
        frames += (frames.empty() ? "" : ",\n") + frame_text(region);
    }
    std::string related;
    for (std::size_t other = 0; other < files.size() / 2; ++other) {
        if (other != index) {
            related += (related.empty() ? "" : ", ") + json_string(files[2 * other + 1].filename().string());
        }
    }
    return fmt::format(R"({{
  "frames": {{
{}
  }},
  "meta": {{
    "app": "diorama pack",
    "image": {},
    "format": "RGBA8888",
    "size": {{"w": {}, "h": {}}},
    "scale": "1"{}
  }}
}}
)",
                       frames, json_string(files[2 * index].filename().string()), page.image.width(),
                       page.image.height(),
                       related.empty() ? "" : ",\n    \"related_multi_packs\": [" + related + ']');
}

} // namespace

std::vector<fs::path> atlas_files(const fs::path& path, std::size_t pages) {
    std::vector<fs::path> files;
    for (std::size_t page = 0; page < pages; ++page) {
        const std::string stem = path.stem().string() + (page == 0 ? "" : fmt::format("-{}", page));
        files.push_back(path.parent_path() / (stem + ".png"));
        files.push_back(path.parent_path() / (stem + path.extension().string()));
    }
    return files;
}

void save_atlas(std::span<const PackedPage> pages, const fs::path& path) {
    const std::vector<fs::path> files = atlas_files(path, pages.size());
    if (pages.empty() || files[0] == files[1]) {
        throw Error(path.string(), {}, "an atlas needs a page, and a name other than its image's");
    }
    std::deque<DraftFile> drafts;
    for (std::size_t index = 0; index < pages.size(); ++index) {
        // The first page's JSON is what is opened, so it appears last.
        drafts.emplace_front(files[2 * index + 1]).write(page_text(pages[index], index, files));
        drafts.emplace_front(files[2 * index]).write(encode_png(pages[index].image));
    }
    for (DraftFile& draft : drafts) {
        draft.commit();
    }
}

} // namespace diorama

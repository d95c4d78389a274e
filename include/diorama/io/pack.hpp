#pragma once

#include <diorama/draw/texture.hpp>
#include <diorama/image/image.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace diorama {

/// A picture to pack, and the name of its region.
struct PackInput {
    std::string name{};
    Image image{};
};

struct PackOptions {
    int max_size = 4096; ///< Pixels a side, for a page.
    int padding = 2;     ///< Clear pixels between pictures. Diorama needs none, and other programs may.
    bool trim = true;    ///< Leaves out each picture's clear border.
};

struct PackedRegion {
    std::string name{};
    Region region{}; ///< Never turned. Pictures that are the same share their texels.
};

struct PackedPage {
    Image image{};
    std::vector<PackedRegion> regions{}; ///< In the order of their names.
};

/// Packs pictures onto as many pages as they need. The result does not depend on their order. Throws Error
/// for none at all, two of one name, or one that is larger than a page.
std::vector<PackedPage> pack_atlas(std::vector<PackInput> inputs, const PackOptions& options = {});

/// The files that save_atlas() writes, for each page its image and then its JSON: "a.png", "a.json",
/// "a-1.png", "a-1.json" and so on.
std::vector<std::filesystem::path> atlas_files(const std::filesystem::path& path, std::size_t pages);

/// Writes TexturePacker's JSON hash, as a multi-pack if there are several pages. Nothing appears until all of
/// it is written.
void save_atlas(std::span<const PackedPage> pages, const std::filesystem::path& path);

} // namespace diorama

#pragma once

#include <diorama/draw/texture.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace diorama {

/// A layer or a group of an Aseprite file.
struct SheetLayer {
    std::string name{};
    bool visible = true;

    friend bool operator==(const SheetLayer&, const SheetLayer&) = default;
};

/// How to load an Aseprite file or an atlas. Names of layers may be in any case; an unknown one is an Error.
struct SheetOptions {
    Sampler sampler{};
    /// Each is of one page, or is itself a sheet with as many pages, which go page for page.
    TextureMaps maps{};
    std::vector<std::string> only_layers{}; ///< Shows these, even if the file hides them, and no others.
    std::vector<SheetLayer> layers{};       ///< Then shows or hides each of these, in order.

    friend bool operator==(const SheetOptions&, const SheetOptions&) = default;
};

/// A loaded Aseprite file or atlas. sheet_of() gives its frames and clips.
struct SheetFile {
    TextureId texture{};            ///< The first page.
    std::vector<TextureId> pages{}; ///< An atlas's images, or one texture for each frame of an Aseprite file.
    /// How many of the Sheet's frames the file lists as such. After them come those of related packs, and
    /// slices.
    std::size_t frames = 0;
    std::vector<SheetLayer> layers{}; ///< Bottom first, as they were drawn.
};

} // namespace diorama

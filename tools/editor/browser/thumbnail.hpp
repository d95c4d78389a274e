#pragma once

#include <diorama/image/image.hpp>

#include <filesystem>
#include <string>

namespace diorama {
class ComponentTypes;
}

namespace diorama::editor {

struct Thumbnail {
    Image picture;       ///< Empty when there is none to show.
    std::string caption; ///< Such as "Image, 16 × 24", or why it cannot be read.
    bool broken = false;
};

/// A picture of any file that a scene can use, at most `side` pixels a side. It keeps nothing of the file.
Thumbnail make_thumbnail(const std::filesystem::path& file, int side, const ComponentTypes& types);

} // namespace diorama::editor

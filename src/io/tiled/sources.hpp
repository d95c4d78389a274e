#pragma once

#include "io/map_context.hpp"
#include "io/tiled/element.hpp"

#include <cstddef>
#include <map>

namespace diorama::internal::io::tiled {

/// The files that a map's elements name. An error tells of both files.
class Sources {
public:
    explicit Sources(const MapContext& map_context) : context(map_context) {}

    /// The file that a key of an element names.
    std::filesystem::path path(const Element& element, std::string_view key);

    /// That file, whose root must be `root`. It is read once, and lasts as long as this does.
    const Element& open(const Element& element, std::string_view key, std::string_view root);

    /// The picture of an <image>, with its colour key cleared.
    TextureId texture(const Element& image);

    /// Counts memory that repeats what a file says once, and refuses more than limits::file_bytes of it.
    void expand(const Element& element, std::size_t bytes);

    /// Roughly the most memory that what is read from a template or a tileset takes; 0 for null.
    std::size_t weight(const Element* root);

    const MapContext& context;

private:
    std::map<std::pair<std::filesystem::path, std::string>, std::filesystem::path> paths_;
    std::map<std::filesystem::path, Element> files_;
    std::map<const Element*, std::size_t> weights_;
    std::size_t expanded_ = 0;
};

} // namespace diorama::internal::io::tiled

#include "io/tiled/sources.hpp"

#include "io/decompress.hpp"

#include <diorama/content/tileset.hpp>
#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <cmath>

namespace diorama::internal::io::tiled {
namespace {

template <class Load>
auto on_behalf_of(const Element& element, Load&& load) {
    try {
        return load();
    } catch (const Error& error) {
        element.fail(error.what());
    }
}

std::optional<Pixel> color_key(const Element& image) {
    const std::optional<Color> key = image.color("trans");
    const auto byte = [](float part) { return static_cast<std::uint8_t>(std::lround(part * 255)); };
    return key ? std::optional(Pixel{byte(key->r), byte(key->g), byte(key->b), 255}) : std::nullopt;
}

/// Attributes count four times, since a point's four letters become 16 bytes.
std::size_t weigh(const Element& element) {
    const std::size_t own = element.name == "object" ? sizeof(MapObject)
                            : element.name == "tile" ? sizeof(TileInfo)
                                                     : sizeof(MapProperty);
    std::size_t bytes = own + element.content.size();
    for (const auto& [key, value] : element.attributes) {
        bytes += 4 * value.size();
    }
    for (const Element& child : element.children) {
        bytes += weigh(child);
    }
    return bytes;
}

} // namespace

std::filesystem::path Sources::path(const Element& element, std::string_view key) {
    if (element.text(key).empty()) {
        element.fail(fmt::format("the {} has no \"{}\"", element.name, key));
    }
    const std::pair reference(element.file->parent_path(), std::string(element.text(key)));
    std::filesystem::path& found = paths_[reference];
    if (found.empty()) {
        found = on_behalf_of(element, [&] { return context.find(reference.first, reference.second); });
    }
    return found;
}

const Element& Sources::open(const Element& element, std::string_view key, std::string_view root) {
    const std::filesystem::path file = path(element, key);
    auto known = files_.find(file.lexically_normal());
    if (known == files_.end()) {
        Element read = on_behalf_of(element, [&] { return read_element(context.read(file), file, root); });
        known = files_.emplace(file.lexically_normal(), std::move(read)).first;
    }
    require_root(known->second, root);
    return known->second;
}

TextureId Sources::texture(const Element& image) {
    const std::optional<Pixel> key = color_key(image);
    const std::string_view source = image.text("source");
    const Element* data = image.child("data");
    if (source.starts_with("data:") || (source.empty() && data != nullptr)) {
        const std::string_view text = source.empty() ? data->content : source.substr(source.find(',') + 1);
        return on_behalf_of(image, [&] { return context.embedded_texture(decode_base64(text), key); });
    }
    const std::filesystem::path file = path(image, "source");
    return on_behalf_of(image, [&] { return context.texture(file, key); });
}

void Sources::expand(const Element& element, std::size_t bytes) {
    expanded_ += bytes;
    if (expanded_ > limits::file_bytes) {
        element.fail(fmt::format("with its tilesets and templates the map expands past the limit of {} MiB",
                                 limits::file_bytes >> 20));
    }
}

std::size_t Sources::weight(const Element* root) {
    std::size_t& bytes = weights_[root];
    return bytes = bytes != 0 || root == nullptr ? bytes : weigh(*root);
}

} // namespace diorama::internal::io::tiled

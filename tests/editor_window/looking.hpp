#pragma once

#include <diorama/image/image.hpp>

#include <optional>
#include <string>

/// Finding things in a picture of the editor's window, as its user does.
namespace diorama::test {

/// Some words in the editor's font at a display scale of 1, white on clear, with room on either side.
Image lettering(const std::string& words);

/// Where they stand alone in a part of a picture, in any colour on any other; the first from the top.
std::optional<PixelRect> find_lettering(const Image& picture, const Image& words, const PixelRect& part);

/// The box around the pixels of one colour in a part of a picture.
PixelRect box_of(const Image& picture, Pixel color, const PixelRect& part);

/// As a window shows it.
Image over_black(Image picture);

} // namespace diorama::test

#pragma once

#include "draw/contour.hpp"
#include "draw/store.hpp"

#include <memory>

/// What lighting makes from a texture. Each is made when first asked for, and again after the texture
/// changes.
namespace diorama::internal::draw {

/// One of a texture's maps, laid out exactly as the picture that the texture or region is read from. Null
/// when it has none, or when one of the two has been replaced by a picture of another size.
std::shared_ptr<const Picture> map_picture(const Store& store, const TextureSlot& slot,
                                           TextureId TextureMaps::* which);

/// A texture or region as a whole picture, averaged down to at most `longest_cookie` texels a side.
std::shared_ptr<const Picture> cookie_picture(const Store& store, const TextureSlot& slot);

inline constexpr int longest_cookie = 1024;

/// Around the texels of a frame whose alpha is at least a half, with the frame from (0, 0) to (1, 1).
std::shared_ptr<const Contour> alpha_contour(const Store& store, const TextureSlot& slot,
                                             const PixelRect& frame);

} // namespace diorama::internal::draw

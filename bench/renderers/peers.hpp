#pragma once

#include "match.hpp"

#include <diorama/core/color.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

/// A workload as other renderers are given it. Each prepares the art in its own best form, off the clock.
namespace diorama::bench {

/// A part of a texture that is drawn as a whole.
struct Cell {
    std::uint32_t texture = 0;
    PixelRect part;
    bool opaque = false; ///< It can be copied in place of blended.
};

/// One cell on the screen.
struct Blit {
    std::uint16_t cell = 0;
    std::uint16_t tint = 0;
    float x = 0; ///< The top-left corner in pixels, before turning and scaling about the centre.
    float y = 0;
    float degrees = 0;
    float scale = 1;
};

struct PeerScene {
    Size screen;
    std::vector<Image> textures;
    std::vector<Cell> cells;
    std::vector<Color> tints{colors::white};
    int zoom = 1;        ///< Pixels to a texel, for every blit.
    bool smooth = false; ///< Blits turn and scale, bilinear. Otherwise they are upright, on whole pixels.
    std::optional<Pixel> background; ///< None when the blits cover the screen anyway.
    /// This frame's blits, culled and sorted. It is timed.
    std::function<std::span<const Blit>()> blits;
};

/// pixman, Blend2D and SDL2's software renderer. `scene` must last until the match has been played.
void enter_software_peers(Match& match, const PeerScene& scene);

void enter_pixman(Match& match, const PeerScene& scene, const std::string& variant = {});
void enter_sdl2(Match& match, const PeerScene& scene);

/// Does nothing unless the build found Blend2D.
void enter_blend2d(Match& match, const PeerScene& scene);

/// SDL2's OpenGL renderer.
void enter_sdl2_gl(Match& match, const PeerScene& scene);

/// Only SDL2's queueing of the blits, with no filling.
void enter_sdl2_queue(Match& match, const PeerScene& scene);

enum class Alpha : std::uint8_t { straight, premultiplied };

/// Pixels as 0xAARRGGBB words, the layout that every peer is fastest with.
struct Argb {
    Size size;
    std::vector<std::uint32_t> words;

    explicit Argb(Size extent) : size(extent), words(static_cast<std::size_t>(extent.area())) {}

    /// Tinted, and enlarged `zoom` times.
    Argb(const Image& image, Alpha alpha, Color tint = colors::white, int zoom = 1);

    [[nodiscard]] int pitch() const { return size.width * 4; }

    [[nodiscard]] Image opaque_image() const;
};

} // namespace diorama::bench

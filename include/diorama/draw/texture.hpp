#pragma once

#include <diorama/core/handle.hpp>
#include <diorama/core/rect.hpp>

#include <cstdint>

namespace diorama {

/// A texture, or a named region of one, in a Resources. None draws white.
using TextureId = Handle<struct TextureTag>;

enum class Filter : std::uint8_t {
    automatic, ///< `nearest` under View::pixel_art, else `linear`.
    nearest,
    linear,
    mipmap, ///< `linear`, from a reduced copy of the frame where that is shown small, so it does not shimmer.
};

/// What a sprite shows where its uv leaves 0 to 1. It applies within the sprite's frame.
enum class Wrap : std::uint8_t { clamp, repeat, mirror };

/// How a texture is read.
struct Sampler {
    Filter min_filter = Filter::automatic; ///< Where a pixel covers more than a texel.
    Filter mag_filter = Filter::automatic;
    Wrap wrap_x = Wrap::clamp;
    Wrap wrap_y = Wrap::clamp;

    constexpr Sampler() = default;
    constexpr Sampler(Filter filter, Wrap wrap = Wrap::clamp) : Sampler(filter, filter, wrap, wrap) {}
    constexpr Sampler(Filter min, Filter mag, Wrap x, Wrap y)
        : min_filter(min), mag_filter(mag), wrap_x(x), wrap_y(y) {}

    friend constexpr bool operator==(Sampler, Sampler) = default;
};

/// Textures laid out like another, which say how light meets it.
struct TextureMaps {
    TextureId normal{};   ///< Decoded as (v - 128) / 127, with green up the picture. None is flat.
    TextureId emission{}; ///< Added after lighting. None is black.

    friend constexpr bool operator==(TextureMaps, TextureMaps) = default;
};

/// The quarter turn that a packer gave a picture to store it.
enum class Turn : std::uint8_t { none, clockwise, counterclockwise };

/// Where an atlas keeps a picture. It draws exactly as the untrimmed, upright picture would.
struct Region {
    PixelRect stored{};     ///< The texels it takes up in the atlas, as they lie there.
    Turn turn = Turn::none; ///< How they were turned.
    Size size{};            ///< Of the upright picture before trimming. Empty means it was not trimmed.
    int trim_left = 0;      ///< Clear texels cut from the upright picture's left.
    int trim_top = 0;       ///< Clear texels cut from its top.
};

/// The frame, in texels from the top-left, nearest to a rectangle of u and v from 0 to 1.
PixelRect frame_from_uv(Size texture, const Rect& uv);

} // namespace diorama

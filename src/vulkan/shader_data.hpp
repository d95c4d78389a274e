#pragma once

#include <array>
#include <cstdint>

/// What the shaders read, laid out as shaders/data.glsl declares it.
namespace diorama::internal::vulkan::shader {

/// A double as the sum of two floats, for devices that have no doubles.
struct Wide {
    float high = 0;
    float low = 0;

    Wide() = default;
    Wide(double value) : high(static_cast<float>(value)), low(static_cast<float>(value - high)) {}
};

/// Where a plan::Texture is and how it is read. A table of them starts each block of the stream.
struct Texture {
    float x = 0;
    float y = 0;
    float page = -1;          ///< Below 0 for the lone texture.
    std::uint32_t modes = 0;  ///< Two bits each, from the lowest: min, mag, wrap_x, wrap_y.
    std::uint32_t normal = 0; ///< These two are in the same table, and 0 for none.
    std::uint32_t emission = 0;
};

struct Look {
    std::array<float, 4> uv;     ///< At the left, top, right and bottom.
    std::array<float, 4> limits; ///< FrameAxis::first for x and y, then FrameAxis::last.
    std::array<float, 4> ink;    ///< Left, top, right and bottom: all beyond them is clear.
    std::array<float, 2> size;
    std::array<float, 2> period;
    std::array<float, 2> offset;
    std::array<float, 2> before;
    std::array<float, 2> whole;
    std::uint32_t texture;
    std::uint32_t modes_kept; ///< Masks Texture::modes and border_modes, to turn a wrap into a clamp.
};

/// FrameAxis::bordered, for x and y.
inline constexpr std::uint32_t border_modes = 0x300;
inline constexpr std::uint32_t mode_faces_camera = 0x400;

/// What a user's program or plan::Paints::mark needs of a run. A Sprite or Piece then names one of these in
/// place of its Look.
struct Extra {
    std::array<float, 4> custom;
    std::uint32_t mark;
    std::uint32_t look;
    std::array<std::uint32_t, 2> padding;
};

/// A Look and its Texture in one, for an image that is not the draw's own.
struct Frame {
    std::array<float, 2> corner;
    float page;
    std::uint32_t modes;
    std::array<float, 4> limits;
    std::array<float, 2> size;
    std::array<float, 2> lone_texel;
    std::array<float, 2> before;
    std::array<float, 2> whole;
};

/// The images of a user's program after its first.
inline constexpr std::uint32_t most_other_images = 11;

/// What the code around a user's program needs.
struct Surroundings {
    std::array<float, 4> region_corner;
    std::array<Frame, most_other_images> frames;
};

/// A sprite whose corners are known: in pixels from the viewport's centre, already rounded.
struct Sprite {
    std::array<std::array<float, 2>, 4> corners;
    std::uint32_t color;
    std::uint32_t look;
};

/// A sprite whose edges run along the canvas's, in subpixels from the viewport's centre.
struct Upright {
    std::array<std::int32_t, 4> edges; ///< Those of the picture: left, top, right and bottom.
    std::uint32_t color;
    std::uint32_t look;
};

/// A sprite under perspective, a triangle, or what clipping left of either. A triangle repeats its last
/// corner.
struct Piece {
    struct Corner {
        float x;
        float y;
        float w;
        float u;
        float v;
        std::uint32_t color;
    };
    std::array<Corner, 4> corners;
    std::array<float, 2> origin;   ///< The texel that u and v are measured from.
    std::array<float, 3> nearness; ///< Measured in the pass's region.
    std::uint32_t depth_bias;
    std::uint32_t modes; ///< Its own min and mag, and mode_faces_camera.
    std::uint32_t look;
};

/// A rectangle of a light map.
struct Splat {
    std::array<float, 4> box;           ///< Left, top, right and bottom, from the viewport's centre.
    std::array<std::uint32_t, 4> entry; ///< The plan::TileLight to add there, unless all are gathered.
};

/// A plan::Lighting, and the index of each list's first record in the buffer of lights.
struct Lighting {
    std::array<float, 3> ambient;
    std::int32_t layer;
    std::array<std::array<float, 4>, 3> to_ground;
    std::array<float, 2> corner;
    std::uint32_t columns;
    std::uint32_t tiles_at;
    std::uint32_t tile_lights_at;
    std::uint32_t lights_at;
    std::uint32_t mask_words_at;
    std::uint32_t edges_at;
    std::uint32_t cookies_at; ///< A Frame for each light, if any has a cookie.
    std::array<std::uint32_t, 3> padding;
};

/// A chunk's sprite or a kind of tile, in its own units.
struct KeptQuad {
    Wide x;
    Wide y;
    std::array<float, 4> axes;
    std::uint32_t color;
    std::uint32_t look;
    std::array<std::uint32_t, 2> padding;
};

struct KeptLook {
    Look look;
    std::array<Wide, 2> across; ///< Left and right.
    std::array<Wide, 4> down;   ///< Top and bottom, then the same where +y is up.
};

struct KeptVertex {
    Wide x;
    Wide y;
    float u;
    float v;
    std::uint32_t color;
    std::uint32_t padding;
};

enum Flags : std::uint32_t { y_up = 1, leftward = 2, upward = 4 };

/// Above this many, Constants::flags holds the index of the run's Extra.
inline constexpr int flag_bits = 3;

/// The push constants. Those from `to_x` to `cells` are only for retained things.
struct Constants {
    std::array<Wide, 3> to_x; ///< To subpixels from the viewport's centre: times x, times y, and constant.
    std::array<Wide, 3> to_y;
    std::array<Wide, 2> base; ///< Added to every position first.
    std::array<Wide, 2> cell_size;
    std::uint32_t looks = 0; ///< The index of the first KeptLook, or of a mesh's Look in the stream.
    std::uint32_t tint = 0;
    std::uint32_t flags = 0;
    std::uint32_t cells = 0; ///< A byte each, from the lowest: the block's first column and row, and columns.

    std::array<float, 2> lone_texel{}; ///< 1 / size.
    std::array<float, 2> page_texel{};
    std::uint32_t first = 0; ///< The index of the draw's first record in the stream.
    float cutoff = 0;        ///< An alpha byte.
    float to_clip = 0;       ///< 2 / the viewport's side.
    float reach = 0;         ///< The region's longer side.
};

static_assert(sizeof(Look) == 96 && sizeof(Sprite) == 40 && sizeof(Upright) == 24 && sizeof(Piece) == 128);
static_assert(sizeof(KeptQuad) == 48 && sizeof(KeptLook) == 144 && sizeof(KeptVertex) == 32);
static_assert(sizeof(Extra) == 32 && sizeof(Frame) == 64);
static_assert(sizeof(Constants) == 128, "all that Vulkan guarantees");

} // namespace diorama::internal::vulkan::shader

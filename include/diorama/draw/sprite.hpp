#pragma once

#include <diorama/core/angle.hpp>
#include <diorama/core/optional.hpp>
#include <diorama/draw/style.hpp>
#include <diorama/draw/texture.hpp>

#include <cstdint>
#include <optional>

namespace diorama {

/// The corner of the texture that a frame's y is counted from, to the frame's nearer edge.
enum class FrameOrigin : std::uint8_t { top_left, bottom_left };

/// Nine-slice borders, in texels. Each texel of a border is drawn one unit wide.
struct Slice {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    friend constexpr bool operator==(const Slice&, const Slice&) = default;
};

/// How the edges and centre of a nine-slice fill their room.
enum class SliceFill : std::uint8_t { stretch, tile };

enum class Facing : std::uint8_t {
    plane,  ///< Lies flat at its z.
    camera, ///< Stands up on its position to face a perspective camera.
};

/// A textured rectangle. It covers the pixels whose centres it contains, and never samples outside its frame.
struct Sprite {
    TextureId texture{};         ///< None draws a white rectangle.
    Optional<PixelRect> frame{}; ///< In texels; all of the texture by default.
    FrameOrigin frame_origin = FrameOrigin::top_left;

    Vec3 position{};
    Angle rotation{};
    Vec2 scale{1, 1};      ///< Multiplies the size. A negative one mirrors about the pivot.
    Optional<Vec2> size{}; ///< The frame's by default; 100 by 100 with no texture.
    Vec2 pivot{0.5, 0.5};  ///< The fraction of the size that sits at the position.
    bool flip_x = false;   ///< Mirrors the picture within its rectangle.
    bool flip_y = false;

    Vec2 uv_offset{};        ///< Shows uv_offset + uv * uv_scale of the frame, v running down the picture.
    Vec2 uv_scale{1, 1};     ///< Beyond 0 to 1, the texture's wrap applies.
    Vec2 tile_size{};        ///< Repeats the frame at this size from the top-left; 0 does not, on that axis.
    Vec2 tile_spacing{};     ///< The empty gap between copies.
    Optional<Slice> slice{}; ///< Beats tile_size. Borders shrink together when they do not fit.
    SliceFill slice_fill = SliceFill::stretch;
    Facing facing = Facing::plane;

    // As in Style.
    Color color{};
    std::int32_t layer = layer::entities;
    std::int16_t order = 0;
    MaterialId material{};
    Vec4 custom{};
    std::optional<Space> space{};
    Vec2 parallax{1, 1};
    std::optional<bool> lit{};
    Masked masked = Masked::none;
    Vec2 sort_offset{};
    SortKey sort_key{};
    Optional<Rect> clip_rect{};

    /// The fields that it shares with every other draw.
    [[nodiscard]] constexpr Style style() const {
        return {color,    layer, order,  material,    custom,   space,
                parallax, lit,   masked, sort_offset, sort_key, clip_rect};
    }

    friend constexpr bool operator==(const Sprite&, const Sprite&) = default;
};

/// One copy of a Sprite, for drawing many at once. It places the sprite as a parent places a child.
struct Instance {
    std::uint32_t kind = 0; ///< Which of the sprites given with it.
    Vec3 position{};
    Angle rotation{};
    Vec2 scale{1, 1};
    Color color{}; ///< Multiplies the sprite's.
};

} // namespace diorama

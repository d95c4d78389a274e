#pragma once

#include <diorama/draw/sprite.hpp>

#include <cstdint>

/// The compact form in which frames and chunks keep their draws. What differs from sprite to sprite is in a
/// Quad; what many share is in a Look or a StyleRecord that the quad points to.
namespace diorama::internal::draw {

/// How texel coordinates on one axis of a frame become places in its picture:
///     picture index = offset + clamp(wrap(frame index, size), first, last)
/// A trimmed region is stored with a clear border, so the clamp supplies the texels that were cut away.
struct FrameAxis {
    int offset = 0;
    int size = 1;
    int first = 0;
    int last = 0;
    /// Above 0, the frame is laid again every `period` texels in place of the texture's wrap. Each copy is
    /// sampled with clamping, and the gap from `size` to `period` is not covered.
    float period = 0;
    /// Clamp whatever the texture's wrap is: a nine-slice cell is never wrapped.
    bool clamp = false;
    /// For a shader: a texel beyond the whole frame is clear, in place of the wrap.
    bool bordered = false;
    /// A nine-slice's cell has this many texels of the sprite's frame on each side. To a shader the whole
    /// frame is the texture, so its texel i is frame index i - before, and its uv at a texel coordinate t,
    /// once that is folded into the period, is (before + t) / whole().
    int before = 0;
    int after = 0;

    [[nodiscard]] int whole() const { return before + size + after; }
    friend bool operator==(const FrameAxis&, const FrameAxis&) = default;
};

/// The part of a texture that a quad shows, and where.
struct Look {
    /// The picture's left, top, right and bottom edges, in steps of the quad's axes from its position.
    double left = 0;
    double top = 0;
    double right = 1;
    double bottom = 1;
    /// Where +y is up, an edge at y lies at `mirror - y` instead, which keeps the picture upright.
    double mirror = 1;
    /// Texel coordinates in the frame at those edges. Flips and uv settings are folded in.
    double u_left = 0;
    double v_top = 0;
    double u_right = 1;
    double v_bottom = 1;
    FrameAxis x;
    FrameAxis y;
    std::uint32_t texture = 0; ///< A TextureId's index; 0 is one white texel.
};

enum class QuadKind : std::uint8_t {
    sprite,
    mask,
    hit_area,
    mesh,
    chunk,
    tiles,
    group,
    shape,
    ribbon,
    crowd
};

/// One draw. A frame's quads are in the sequence of its calls. For the kinds after `sprite`, `look` indexes
/// the frame's list of that kind, and only the position, colour, style and order are used.
struct Quad {
    double x;
    double y;
    double z;
    float x_axis[2]; ///< Size, scale and rotation: the world offset from the left edge to the right.
    float y_axis[2];
    std::uint32_t color; ///< Premultiplied, red in the low byte.
    std::uint32_t look;
    std::uint32_t style;
    std::int16_t order;
    QuadKind kind;
    Facing facing;
};
static_assert(sizeof(Quad) == 56, "with its sequence number, a retained sprite stays under 64 bytes");

/// A sprite in a crowd: all that it does not share with the other copies of its kind.
struct Copy {
    double x;
    double y;
    std::uint32_t color; ///< As a Quad's.
    std::uint32_t kind;

    [[nodiscard]] Quad of(const Quad& its_kind) const {
        Quad quad = its_kind;
        quad.x = x;
        quad.y = y;
        quad.color = color;
        return quad;
    }
};

inline constexpr std::uint32_t no_group = 0xffffffff;

inline constexpr std::uint32_t no_shading = 0xffffffff;

/// A material as it was when it was drawn with.
struct MaterialRecord {
    Blend blend = Blend::alpha;
    float alpha_cutoff = 0;
    std::uint32_t shading = no_shading; ///< In the recorder's Shadings; equal ones have one index.
};

/// A Style, less what quads keep themselves, with its material looked up.
struct StyleRecord {
    Style style; ///< Its colour and order are unused.
    MaterialRecord material;
    std::uint32_t group = no_group; ///< The innermost group around the draws.
    std::optional<Vec3> anchor;     ///< Its quads all sort as if they were here, and so stay together.
};

/// Whether x or y has a say in the order of draws in this style, on a layer or in a group of this sort.
constexpr bool sorts_by_place(const Style& style, Sort sort) {
    return style.sort_key.kind == SortKey::Kind::y ||
           (style.sort_key.kind == SortKey::Kind::none && sort != Sort::z && sort != Sort::depth);
}

struct MeshVertex {
    double x;
    double y;
    float u; ///< From 0 to 1 over the frame of the mesh's Look.
    float v;
    std::uint32_t color; ///< Premultiplied, red in the low byte.
};

} // namespace diorama::internal::draw

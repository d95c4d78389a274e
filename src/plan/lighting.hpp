#pragma once

#include "plan/placement.hpp"

#include <array>
#include <cstdint>
#include <vector>

/// The part of a plan that says how batches are lit. The planner has done all the geometry: it has sorted the
/// lights into tiles of the canvas, turned hard shadows into one bit a pixel, and listed for each tile the
/// few edges whose soft shadows reach it. Every record is plain 32-bit words, to be copied to a GPU as it is.
///
/// In a batch with a Lighting, the premultiplied colour c of a pixel (after any shader; before the cutoff and
/// the blend) becomes
///     c.rgb = min(c.rgb * min(light, brightest) + emission.rgb * c.a, c.a)
///     light = ambient + the sum over its tile's TileLights, whose Light reaches `layer`, of
///             color * fade * cone * relief * shadow * cookie.rgb
/// `light` depends only on the pixel and on the normal, so where there is no normal map it can be worked out
/// once for all the batches that share a Lighting.
///
/// Maps. A Texture's `normal` and `emission` have its own layout, and are read with the same taps and weights
/// as the draw's texture would be without a shader. With no emission map, emission is 0. With no normal map,
/// or where the texel read has no alpha, N is (0, 0, 1). Otherwise, with channels from 0 to 1,
///     n = (texel.rgb / texel.a * 255 - 128) / 127,    N = (n.x * right + n.y * up, n.z)
/// with `right` and `up` from map_axes(). N is not normalised. Paints::normal writes (N.x, -N.y, N.z) * 0.5 +
/// 0.5, held to 0 to 1, and Paints::emission writes emission.rgb.
namespace diorama::internal::plan {

inline constexpr int light_tile_side = 64;

/// The most that light multiplies a colour by.
inline constexpr float brightest = 32767.0F / 256;

/// A pixel's divisor in Lighting::to_ground is at least this, which puts the sky far away on the ground.
inline constexpr float least_ground_divisor = 1.0F / 4096;

/// One light, on the ground of its Lighting. For a pixel at P there,
///     D = (x, y) - P * w,    d = max(length(D), 1e-6)
///     fade = w == 0 ? 1 : s > 0 ? pow(s, falloff) : 0,    s = clamp((radius - d) * steepness, 0, 1)
///     cone = cone_steepness == 0 ? 1 : clamp((half_cone - angle) * cone_steepness, 0, 1)
///            with angle from 0 to pi between -D and `aim`, and 0 where D is zero
///     relief = clamp(dot(N.xy, D) / height + N.z, 0, 2)
struct Light {
    float x = 0;
    float y = 0;
    float w = 1;      ///< 0 for a directional light, whose (x, y, height) points at it. Otherwise 1.
    float height = 1; ///< Above 0.
    std::array<float, 3> color{}; ///< Times the intensity.
    float falloff = 2;            ///< 0 or more. It is nearly always 1 or 2.
    float radius = 0;
    float steepness = 0;
    float half_cone = 0; ///< Radians.
    float cone_steepness = 0;
    std::array<float, 2> aim{}; ///< Of length 1.
    float softness = 0;         ///< Above 0 if it has ShadowEdges.
    /// In Plan::textures, or `none` for white. It is a whole picture and never `alone`, read with its `mag`
    /// and wraps at the texel coordinates dot(cookie_u, (P, 1)) and dot(cookie_v, (P, 1)), premultiplied.
    std::uint32_t cookie = 0xffffffff;
    std::array<float, 3> cookie_u{};
    std::int32_t first_layer = 0;
    std::array<float, 3> cookie_v{};
    std::int32_t last_layer = 0;
    PixelRect box; ///< Only a short cut: on the canvas, it adds nothing outside this.
};

/// A bit for each pixel of a tile: pixel (x, y) from its corner is bit x of word y. As 32-bit words, that is
/// bit x % 32 of word 2 y + x / 32.
using TileMask = std::array<std::uint64_t, light_tile_side>;

/// An edge of a caster, and how much of a soft light it hides from a pixel at P. The light is taken as a line
/// across the view from P, on which t runs from -1 to 1. With cross(p, q) = p.x * q.y - p.y * q.x,
///     a = (ax, ay) - P,  b = (bx, by) - P,  area = cross(a, b);    it hides nothing unless area > 0
///     c1 = cross(a, D),    k1 = dot(a, D) * softness / d
///     c2 = -cross(b, D),   k2 = -dot(b, D) * softness / d
///     c3 = c1 + c2 - area * w,    k3 = k1 + k2
///     lo to hi is the part of -1 to 1 where c + k t >= 0 for all three:
///         t = clamp(-c / (k > 0 ? k : min(k, -1e-20)), -1, 1);    k > 0 ? lo = max(lo, t) : hi = min(hi, t)
///     hidden = max(F(hi) - F(lo), 0),    F(t) = 0.5 + t * (0.75 - 0.25 * t * t)
/// and if it has a height, light also passes over it:
///     q = (c1 + c2 + k3 * (lo + hi) / 2) / max(area, 1e-6)
///     hidden *= F(clamp((height * q - Light::height) / softness, -1, 1))
struct ShadowEdge {
    float ax = 0;
    float ay = 0;
    float bx = 0;
    float by = 0;
    float height = 0; ///< 0 for endless.
    /// In LightLists::masks, or `none`: the pixels that are inside its caster, from which it hides nothing.
    std::uint32_t spared = 0xffffffff;
    /// Only a short cut: it hides nothing from pixel (x, y) of the tile unless bit x / 8 of byte y / 8 is
    /// set.
    std::array<std::uint8_t, 8> cells{};
};

/// A light in one tile. Its shadow is 0 where the mask's bit is set, and elsewhere
///     shadow = max(1 - the sum of `hidden` over its edges, 0)
struct TileLight {
    std::uint32_t light = 0;         ///< In LightLists::lights.
    std::uint32_t mask = 0xffffffff; ///< In LightLists::masks, or `none` for no bits.
    std::uint32_t first_edge = 0;    ///< In LightLists::edges.
    std::uint32_t edge_count = 0;
};

/// A stretch of LightLists::tile_lights.
struct LightTile {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// The light over one pass, for the batches of some layers. Those that differ only in `layer` share tiles.
struct Lighting {
    std::array<float, 3> ambient{1, 1, 1};
    std::int32_t layer = 0; ///< Only Lights with first_layer <= layer <= last_layer count.

    /// The corner of the pass's region. Canvas pixel (px, py) is in the tile
    ///     LightLists::tiles[first_tile + (py - y) / 64 * columns + (px - x) / 64]
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::uint32_t columns = 0; ///< 0 when there are no lights, and so no tiles.
    std::uint32_t first_tile = 0;

    /// The ground has x to the right and y down, as seen from above. If this is 0 it is the canvas, and P is
    /// the pixel's centre p = (px + 0.5, py + 0.5). Otherwise, with r[i] = dot(to_ground[i], (p, 1)),
    ///     P = (r[0], r[1]) / max(r[2], least_ground_divisor)
    std::uint32_t perspective = 0;
    std::array<std::array<float, 3>, 3> to_ground{};

    /// For a debug view. If it is not 0, c.rgb is first replaced by c.a, and emission is 0.
    std::uint32_t whiten = 0;
};

struct LightLists {
    std::vector<Lighting> lightings; ///< By Batch::lighting. Each belongs to one pass.
    std::vector<LightTile> tiles;
    std::vector<TileLight> tile_lights;
    std::vector<Light> lights;
    std::vector<TileMask> masks;
    std::vector<ShadowEdge> edges;
};

/// Where a normal map's red and green point on the ground. Each has length 1, or is zero.
struct MapAxes {
    std::array<float, 2> right{};
    std::array<float, 2> up{};
};

/// `right` is the way that u grows while v is still, and `up` the way that v falls while u is still.
/// `u` and `v` are the texel coordinates at three corners of a quad or triangle. `ground` is the batch's
/// Lighting, or null to get the directions on the canvas: for Paints::normal, and for a quad that faces the
/// camera.
///
/// A fragment shader gets the same from derivatives. With ux = du/dX, uy = du/dY and so on, where (X, Y) is
/// P, or p for the canvas, and s = sign(ux * vy - uy * vx):
///     right = normalize(vy, -vx) * s,    up = normalize(uy, -ux) * s
MapAxes map_axes(const std::array<Corner, 3>& corners, Vec3 u, Vec3 v, const Lighting* ground);

} // namespace diorama::internal::plan

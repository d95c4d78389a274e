#pragma once

#include "plan/convex.hpp"
#include "plan/lighting.hpp"
#include "plan/stage.hpp"

namespace diorama::internal::plan {

/// The plane z = 0 as one canvas shows it, in the coordinates that a Lighting uses, and the tiles over it.
struct Ground {
    Ground() = default;
    /// `scale` and `corner` take view units to the canvas, of which `pass` is made and `drawn` is lit.
    Ground(const Stage& stage, double scale, Vec2 corner, const PixelRect& pass, const PixelRect& drawn);

    /// From the coordinates of something at `place` in the world.
    [[nodiscard]] Affine from(const Affine& place) const {
        return near_origin * Affine(place.x_axis, place.y_axis, place.position.xy() - origin);
    }

    /// The pixels of a window that show the ground.
    [[nodiscard]] ConvexPixels pixels(const PixelRect& window) const {
        ConvexPixels all(window);
        if (perspective) {
            all.keep({rows[2].normal, rows[2].offset - least_ground_divisor});
        }
        return all;
    }

    /// Holds the same of those pixels as a half-plane of the ground does.
    [[nodiscard]] HalfPlane on_canvas(const HalfPlane& half) const {
        if (!perspective) {
            return half;
        }
        const auto [x, y] = half.normal;
        return {rows[0].normal * x + rows[1].normal * y + rows[2].normal * half.offset,
                rows[0].offset * x + rows[1].offset * y + rows[2].offset * half.offset};
    }

    /// The pixels of `clip` in a box of the ground, and one more all round.
    [[nodiscard]] ConvexPixels around(const draw::Bounds& box) const;

    /// The columns and rows of the tiles that some pixels are in.
    [[nodiscard]] PixelRect tiles_over(const PixelRect& pixels) const;

    [[nodiscard]] PixelRect pixels_of_tile(int column, int row) const {
        return {region.x + column * light_tile_side, region.y + row * light_tile_side, light_tile_side,
                light_tile_side};
    }

    /// Around the pixels, if there are any.
    [[nodiscard]] PixelRect box_of(const ConvexPixels& pixels) const;

    PixelRect region;
    PixelRect clip;
    int columns = 0; ///< Of tiles.
    bool y_up = false;
    bool perspective = false;
    Vec2 origin;
    Affine near_origin;            ///< From the world less `origin`.
    double unit = 1;               ///< The length of a world unit.
    double pixel = 1;              ///< The length of a pixel, where the camera looks.
    std::array<HalfPlane, 3> rows; ///< Under perspective, Lighting::to_ground.
    draw::Bounds seen;             ///< Around what `clip` shows.
};

} // namespace diorama::internal::plan

#pragma once

#include "cpu/primitive.hpp"

#include <span>

/// What light does to one pixel, in plain arithmetic. With light_formula.inl this defines the picture.
namespace diorama::internal::cpu {

/// One of a plan's Lightings, with all that it points to.
struct LightSource {
    const plan::Plan& plan;
    std::span<const Texels> texels;
    const plan::Lighting& lighting;

    /// Those of the tile that holds a canvas pixel.
    [[nodiscard]] std::span<const plan::TileLight> lights_at(int x, int y) const {
        if (lighting.columns == 0) {
            return {};
        }
        const plan::LightTile& tile =
            plan.light
                .tiles[lighting.first_tile + (y - lighting.y) / plan::light_tile_side * lighting.columns +
                       (x - lighting.x) / plan::light_tile_side];
        return std::span(plan.light.tile_lights).subspan(tile.first, tile.count);
    }

    [[nodiscard]] bool reaches(const plan::Light& light) const {
        return light.first_layer <= lighting.layer && lighting.layer <= light.last_layer;
    }

    [[nodiscard]] std::span<const plan::ShadowEdge> edges(const plan::TileLight& seen) const {
        return std::span(plan.light.edges).subspan(seen.first_edge, seen.edge_count);
    }

    /// A row of a mask, which may be none.
    [[nodiscard]] std::uint64_t mask_row(std::uint32_t mask, unsigned row) const {
        return mask == plan::none ? 0 : plan.light.masks[mask][row];
    }
};

/// How a light's cookie is read.
struct Cookie {
    Cookie(const LightSource& source, const plan::Light& light);

    const Texels& texels;
    plan::Sampling sampling;
    Axis u;
    Axis v;
};

/// The same primitive, showing one of its maps untinted.
Primitive showing(const Primitive& primitive, const Texels& map);

/// The colour that a primitive has at a canvas pixel, once it is lit.
std::uint32_t lit(std::uint32_t color, const Primitive& primitive, const LightSource& source, int x, int y);

/// What Paints::normal and Paints::emission write for a primitive at a canvas pixel.
std::uint32_t painted_normal(const Primitive& primitive, int x, int y);
std::uint32_t painted_emission(const Primitive& primitive, int x, int y);

} // namespace diorama::internal::cpu

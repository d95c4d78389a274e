#pragma once

#include "vulkan/looks.hpp"

namespace diorama::internal::vulkan {

/// Where a draw's corners come from. Each has its own vertex shader.
enum class Source : std::uint8_t { sprites, pieces, chunk, tiles, mesh, uprights, splats };

constexpr bool is_free_form(Source source) {
    return source == Source::pieces || source == Source::mesh;
}

/// The stencil holds 1 where a pixel is in it, and 0 elsewhere.
enum class StencilUse : std::uint8_t {
    none,
    inside,
    outside,
    unite,     ///< Sets covered pixels to 1. This and those after it paint nothing.
    intersect, ///< Raises covered pixels from 1 to 2.
    lower,     ///< Takes 1 from every pixel above 0, which completes an intersection.
};

/// What a render pass draws into.
enum class Attachments : std::uint8_t { color, color_and_depth, light };

/// How a user's program reads each of its images after the first.
using ImageTraits = std::array<Traits, shader::most_other_images>;

/// All that tells one pipeline from another, besides a user's program.
struct PipelineKey {
    Source source = Source::sprites;
    Traits traits = 0;
    Blend blend = Blend::alpha;
    StencilUse stencil = StencilUse::none;
    plan::Depth depth = plan::Depth::unused;
    Attachments attachments = Attachments::color;
    ImageTraits image_traits{};

    friend auto operator<=>(const PipelineKey&, const PipelineKey&) = default;
};

} // namespace diorama::internal::vulkan

#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace diorama {

/// What drawing the last frame took.
struct Stats {
    std::size_t sprites = 0; ///< Sprites and tiles drawn, once for each camera that sees them.
    std::size_t culled = 0;  ///< Sprites and tiles left out for being out of view.
    std::size_t batches = 0; ///< Runs of draws that a GPU takes in one call; the same on every backend.
    std::size_t passes = 0;

    double plan_ms = 0; ///< Culling, sorting and batching.
    double draw_ms = 0; ///< Filling pixels, or recording and submitting to a GPU.
    double gpu_ms = 0;  ///< By the GPU's own clock, for the latest frame that it has finished.

    std::size_t texture_bytes = 0;  ///< Texels held by the frame's Resources.
    std::size_t uploaded_bytes = 0; ///< Textures and retained geometry sent to a GPU for this frame.
    std::size_t streamed_bytes = 0; ///< Sprites and triangles sent to a GPU for this frame alone.
};

/// One batch of the last frame.
struct BatchInfo {
    std::size_t draws = 0;    ///< Sprites, tiles or triangles in it.
    std::int32_t layer = 0;   ///< Of its first draw.
    std::string_view ended{}; ///< Why the next draw could not join it, such as "material".
};

} // namespace diorama

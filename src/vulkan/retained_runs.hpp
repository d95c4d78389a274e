#pragma once

#include "vulkan/encoder.hpp"
#include "vulkan/geometry.hpp"

namespace diorama::internal::vulkan {

/// Draws the run of a retained batch from the device's own copy. Returns false, having drawn nothing, for
/// what must be clipped in doubles or is too large to keep; a Streamer draws that.
bool draw_retained(const plan::Batch& batch, Geometry& geometry, Encoder& encoder);

} // namespace diorama::internal::vulkan

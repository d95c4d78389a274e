#pragma once

#include <diorama/core/vec.hpp>

#include <cstdint>
#include <vector>

namespace diorama {

class Frame;

enum class PickBy : std::uint8_t {
    box,   ///< A sprite's whole rectangle counts.
    alpha, ///< Only where it paints something.
};

/// The tags (see Frame::set_tag) of the draws at the output pixel that holds `screen_point`, topmost first
/// and each once. It uses the order and the sampling that drawing does, but ignores masks.
std::vector<std::uint64_t> pick(const Frame& frame, Vec2 screen_point, PickBy by = PickBy::box);

} // namespace diorama

#pragma once

#include "plan/draw_list.hpp"

#include <utility>
#include <vector>

namespace diorama::internal::plan {

/// What dio_Depth holds. The layers that a frame draws on share the range equally in their order, and within
/// its share a layer follows its sort key across what the camera sees.
class DepthShares {
public:
    /// The pixel where nothing is drawn.
    static constexpr std::uint32_t empty = 0xffffffff;

    void find_layers(const draw::FrameData& frame);

    /// The grey of a draw at `position`: black is nearest.
    [[nodiscard]] std::uint32_t mark(const Stage& stage, std::uint32_t style, Vec3 position) const;

private:
    using Share = std::pair<bool, std::int32_t>; ///< Whether it is in screen space, and its layer.

    std::vector<Share> shares_;
    std::vector<bool> used_; ///< By style.
};

} // namespace diorama::internal::plan

#pragma once

#include "plan/draw_list.hpp"

#include <span>
#include <vector>

namespace diorama::internal::plan {

/// Works out which masks decide a draw.
class MaskReach {
public:
    /// A place in the order: among the ungrouped by layer and order, or in a group by order alone.
    struct Standing {
        std::uint32_t group = draw::no_group;
        std::uint64_t rank = 0;

        friend bool operator==(Standing, Standing) = default;
    };

    /// `masks` are the stage's, in drawing order.
    void begin(const Stage& stage, std::span<const Entry> masks);

    /// Where a draw stands in the innermost group around it that has masks. Draws that stand alike are
    /// decided by the same masks.
    [[nodiscard]] Standing standing(std::uint32_t style, std::int16_t order) const;

    /// The masks that decide, as places in the frame's quads, in the order that they combine.
    std::span<const std::uint32_t> deciding(Standing standing);

private:
    struct Reach {
        std::uint32_t group;
        std::uint64_t turn; ///< Higher is later in drawing order.
        std::uint64_t after;
        std::uint64_t until;
        std::uint32_t marker;
        bool replaces;
        /// Of this and the later ones in its group, and of this and the earlier ones. They bound the search.
        std::uint64_t least_after = after;
        std::uint64_t most_until = until;
    };

    [[nodiscard]] std::span<const Reach> masks_of(std::uint32_t group) const;
    [[nodiscard]] Standing outward(std::uint32_t group) const;

    const draw::FrameData* frame_ = nullptr;
    std::vector<Reach> reaches_; ///< By group, then turn.
    std::vector<Reach> found_;
    std::vector<std::uint32_t> deciding_;
};

} // namespace diorama::internal::plan

#pragma once

#include "plan/plan.hpp"
#include "vulkan/inks.hpp"

namespace diorama::internal::vulkan {

/// Pixel art draws each parallax layer on a sheet of its own, and pastes them all over the whole output. This
/// finds the rows of each paste that can be seen: not clear, and not under the opaque rows of a later one.
class Sheets {
public:
    explicit Sheets(Inks& inks) : inks_(inks) {}

    /// What is left of a batch.
    struct Seen {
        PixelRect clip;     ///< May be empty.
        bool solid = false; ///< Every pixel that it paints there is opaque.
    };

    void survey(const plan::Plan& plan);

    /// By the batch's place in the plan.
    [[nodiscard]] const Seen& seen(std::size_t batch) const { return seen_[batch]; }

private:
    /// Of a pass's canvas. Both are as wide as its region.
    struct Rows {
        PixelRect inked; ///< All else is clear.
        PixelRect solid;
    };

    [[nodiscard]] Rows measure(const plan::Plan& plan, const plan::Pass& pass);

    Inks& inks_;
    std::vector<Seen> seen_;
};

} // namespace diorama::internal::vulkan

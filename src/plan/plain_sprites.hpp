#pragma once

#include "plan/plan.hpp"

#include <array>
#include <span>

namespace diorama::internal::plan {

/// A sprite whose texels land one to a pixel, unfiltered, unlit, unmasked and blended by alpha.
struct PlainSprite {
    draw::Look look; ///< Its edges are whole pixels of the canvas.
    std::uint32_t tint = 0;
    std::int32_t layer = 0;
};

/// All that a pass draws, when that is only a few such sprites.
class PlainSprites {
public:
    /// False when the pass draws anything else.
    bool read(const Plan& plan, const Pass& pass);

    [[nodiscard]] std::span<const PlainSprite> all() const { return std::span(sprites_).first(count_); }
    [[nodiscard]] bool overlap() const;

private:
    std::array<PlainSprite, 16> sprites_;
    std::size_t count_ = 0;
};

} // namespace diorama::internal::plan

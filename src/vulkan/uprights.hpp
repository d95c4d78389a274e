#pragma once

#include "core/thread_pool.hpp"
#include "plan/placement.hpp"
#include "vulkan/shader_data.hpp"

#include <optional>
#include <span>
#include <vector>

namespace diorama::internal::vulkan {

/// Writes the copies of a run as shader::Uprights, on several threads when they are many.
class Uprights {
public:
    struct Kind {
        Vec2 from; ///< The picture's top-left and bottom-right corners, from a copy's position.
        Vec2 to;
        std::array<std::int32_t, 2> size; ///< Between them, in subpixels.
        std::uint32_t look;               ///< The caller's to set.
    };

    /// What holds for all that were written, and so decides their pipeline.
    struct Summary {
        std::uint32_t color = 0xffffffff; ///< The bits that all have.
        bool on_pixels = true;            ///< Their corners are whole pixels.
        bool sizes_kept = true;           ///< Rounding left each the size of its kind.
    };

    explicit Uprights(int threads) : threads_(threads) {}

    /// Starts a run. False when one of its kinds is not upright on the canvas, or is larger than `most`
    /// pixels.
    bool begin(std::span<const draw::Quad> kinds, const draw::Look* looks, const plan::Placement& place,
               Vec2 most);
    [[nodiscard]] std::span<Kind> kinds() { return kinds_; }

    /// A copy that reaches further than `guard` from `center` is out of view, and is written with no size.
    Summary write(std::span<const draw::Copy> copies, Vec2 center, Vec2 guard, shader::Upright* out);

private:
    int threads_;
    std::optional<core::ThreadPool> pool_; ///< Started by the first run that is long enough.
    plan::Placement place_;
    std::vector<Kind> kinds_;
    std::vector<Summary> pieces_;
};

} // namespace diorama::internal::vulkan

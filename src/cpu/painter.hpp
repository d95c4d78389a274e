#pragma once

#include "cpu/primitive.hpp"
#include "cpu/shading/binding.hpp"
#include "plan/executor.hpp"

#include <span>

namespace diorama::internal::cpu {

/// One pass to fill.
struct PassJob {
    const plan::Plan& plan;
    const plan::Pass& pass;
    std::span<const Texels> texels; ///< By Look::texture.
    plan::Target target;
    std::span<const shading::Binding> shaders; ///< By Batch::shading.

    /// Null when there is no batch, or it has no shader.
    [[nodiscard]] const shading::Binding* shader_of(const plan::Batch* batch) const {
        return batch != nullptr && batch->shading != plan::none ? &shaders[batch->shading] : nullptr;
    }
};

/// A way to fill a pass. All give the same bytes.
class Painter {
public:
    Painter() = default;
    virtual ~Painter() = default;
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;

    virtual void paint(const PassJob& job) = 0;
};

/// Red and blue change places.
constexpr std::uint32_t swap_red_and_blue(std::uint32_t pixel) {
    return (pixel & 0xff00ff00) | (pixel >> 16 & 0xff) | (pixel & 0xff) << 16;
}

} // namespace diorama::internal::cpu

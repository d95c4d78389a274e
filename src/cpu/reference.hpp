#pragma once

#include "cpu/painter.hpp"

#include <vector>

namespace diorama::internal::cpu {

/// Paints one primitive after another, a pixel at a time, skipping nothing. The vector path is held to it.
class Reference final : public Painter {
public:
    void paint(const PassJob& job) override;

private:
    void paint_batch(const PassJob& job, const plan::Batch& batch);
    void make_stencil(const PassJob& job, const plan::Stencil& stencil);

    // One element for each pixel of the pass's region.
    std::vector<std::uint32_t> color_;
    std::vector<std::uint32_t> depth_;
    std::vector<bool> stencil_;
    std::vector<bool> shape_;
};

} // namespace diorama::internal::cpu

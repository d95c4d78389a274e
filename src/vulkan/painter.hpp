#pragma once

#include "vulkan/geometry.hpp"
#include "vulkan/sheets.hpp"
#include "vulkan/streamer.hpp"

namespace diorama::internal::vulkan {

/// Whether a pass needs a depth and stencil attachment.
bool needs_depth_stencil(const plan::Plan& plan, const plan::Pass& pass);

/// Walks a pass's batches, building each stencil before the first batch that needs it.
class Painter {
public:
    Painter(Encoder& encoder, Geometry& geometry, Inks& inks, Uprights& uprights, const Sheets& sheets,
            const Lights& lights)
        : encoder_(encoder), geometry_(geometry), sheets_(sheets), lights_(lights), plan_(encoder.plan()),
          streamer_(encoder, inks, uprights) {}

    /// The encoder has begun the pass.
    void paint(const plan::Pass& pass);

private:
    void paint(const plan::Batch& batch, bool on_nothing);
    void build(const plan::Stencil& stencil);
    void stream(plan::Range runs, Streamer::Coloring coloring);

    Encoder& encoder_;
    Geometry& geometry_;
    const Sheets& sheets_;
    const Lights& lights_;
    const plan::Plan& plan_;
    Streamer streamer_;
    std::uint32_t stencil_ = plan::none; ///< What the attachment holds; `none` while it is still clear.
    bool has_depth_ = false;
};

} // namespace diorama::internal::vulkan

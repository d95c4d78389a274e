#pragma once

#include "app/pixel_chain.hpp"
#include "app/render_thread.hpp"

#include <diorama/render/renderer.hpp>

#include <optional>
#include <vector>

namespace diorama::internal::app {

/// Takes frames to a window, by whichever backend the options and the machine allow. It belongs to the main
/// thread, and each call that waits for the render thread throws what drawing threw.
class Presenter {
public:
    /// With no window, frames are drawn and kept for screenshot().
    Presenter(const Window* window, const Resources& resources, const AppOptions& options);

    /// The frame to build.
    [[nodiscard]] Frame& frame() { return thread_.frame(); }

    /// The frame submitted last, which may be read while it is being drawn. Empty before the first.
    [[nodiscard]] const Frame& submitted() const { return thread_.submitted(); }

    /// Waits for the frame before, and starts drawing this one.
    void submit(DebugView view);

    /// Sleeps, but shows the frame being drawn as soon as it is ready.
    void idle_until(std::chrono::steady_clock::time_point deadline);

    /// Waits for the frame being drawn, and shows it.
    void finish();

    /// Finishes, and lends the renderer until the next submit().
    Renderer& idle_renderer();

    /// The picture of the frame submitted last.
    Image screenshot();

    [[nodiscard]] Backend backend() const { return backend_; }

    /// Of the frame finished last.
    [[nodiscard]] const Stats& stats() const { return stats_; }
    [[nodiscard]] std::span<const BatchInfo> batches() const { return batches_; }

private:
    /// Waits for the frame being drawn and takes its counters. True when there are pixels to present.
    bool collect();

    Renderer renderer_;
    Backend backend_;
    std::optional<PixelChain> pixels_;
    PixelBuffer target_;
    bool in_flight_ = false;
    bool has_submitted_ = false;
    Stats stats_;
    std::vector<BatchInfo> batches_;
    RenderThread thread_; ///< Last, so that it stops before what it draws with is destroyed.
};

} // namespace diorama::internal::app

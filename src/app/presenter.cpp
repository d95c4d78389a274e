#include "app/presenter.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <utility>

namespace diorama::internal::app {

namespace {

Renderer make_renderer(const Window* window, const AppOptions& options) {
    RendererOptions chosen{.backend = options.backend,
                           .threads = options.threads,
                           .simd = options.simd,
                           .surface = window != nullptr ? window->vulkan_surface() : std::nullopt,
                           .vsync = options.vsync,
                           .validate = options.validate,
                           .log = options.log};
    if (window != nullptr && !window->vulkan_failure().empty()) {
        const std::string reason = fmt::format("no Vulkan loader or driver can draw to a window here ({})",
                                               window->vulkan_failure());
        if (options.backend == Backend::vulkan) {
            throw Error(reason);
        }
        if (options.log) {
            options.log(Severity::info, fmt::format("using the cpu backend: {}", reason));
        }
        chosen.backend = Backend::cpu;
    }
    return Renderer(chosen);
}

} // namespace

Presenter::Presenter(const Window* window, const Resources& resources, const AppOptions& options)
    : renderer_(make_renderer(window, options)), backend_(renderer_.backend()),
      thread_(resources, [this](const Frame& frame) {
          if (pixels_) {
              renderer_.draw(frame, target_);
          } else {
              renderer_.draw(frame);
          }
      }) {
    if (backend_ == Backend::cpu && window != nullptr) {
        pixels_.emplace(*window);
    }
}

void Presenter::submit(DebugView view) {
    const bool ready = collect();
    renderer_.set_debug_view(view);
    try {
        if (pixels_) {
            target_ = pixels_->acquire(frame().output().drawn().size());
        }
    } catch (...) {
        // Left in the chain, the finished picture would put every later one out of turn.
        if (ready) {
            pixels_->drop();
        }
        throw;
    }
    thread_.submit();
    in_flight_ = true;
    has_submitted_ = true;
    if (ready) {
        pixels_->present();
    }
}

void Presenter::idle_until(std::chrono::steady_clock::time_point deadline) {
    if (thread_.done_by(deadline)) {
        finish();
        std::this_thread::sleep_until(deadline);
    }
}

void Presenter::finish() {
    if (collect()) {
        pixels_->present();
    }
}

Renderer& Presenter::idle_renderer() {
    finish();
    return renderer_;
}

Image Presenter::screenshot() {
    if (!has_submitted_) {
        throw Error("there is no picture for a screenshot until a frame has been drawn");
    }
    finish();
    // The window's copy of the pixels cannot be read back, and the same frame gives the same bytes.
    return pixels_ ? renderer_.render(thread_.submitted()) : renderer_.read();
}

bool Presenter::collect() {
    if (!std::exchange(in_flight_, false)) {
        return false;
    }
    try {
        thread_.wait();
    } catch (...) {
        if (pixels_) {
            pixels_->drop();
        }
        throw;
    }
    stats_ = renderer_.stats();
    batches_.assign(renderer_.batches().begin(), renderer_.batches().end());
    return pixels_.has_value();
}

} // namespace diorama::internal::app

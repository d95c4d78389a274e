#include "renderers/diorama.hpp"

#include <diorama/core/error.hpp>
#include <diorama/render/renderer.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace diorama::bench {
namespace {

class Diorama final : public Contender {
public:
    Diorama(const RendererOptions& options, Frame& frame, Build build)
        : renderer_(options), frame_(frame), build_(std::move(build)) {}

    void draw() override {
        frame_.clear();
        build_(frame_);
        renderer_.draw(frame_);
        renderer_.finish();
    }

    void rest() override {
        const Stats& stats = renderer_.stats();
        best_plan_ms_ = std::min(best_plan_ms_, stats.plan_ms);
        // The device's time is that of the frame before, so the warm-up's comes second.
        if (renderer_.backend() == Backend::vulkan && ++frames_ > 2) {
            send_ms_.push_back(stats.draw_ms);
            gpu_ms_.push_back(stats.gpu_ms);
        }
    }

    std::optional<Image> picture() override {
        return renderer_.backend() == Backend::null ? std::nullopt : std::optional(renderer_.read());
    }

    [[nodiscard]] std::string note() const override {
        const Stats& stats = renderer_.stats();
        const std::string on_device = gpu_ms_.empty() ? ""
                                                      : fmt::format(", sending {:.2f} ms, GPU {:.2f} ms",
                                                                    median(send_ms_), median(gpu_ms_));
        return fmt::format("{} sprites, {} batch{}, best plan {:.2f} ms{}", stats.sprites, stats.batches,
                           stats.batches == 1 ? "" : "es", best_plan_ms_, on_device);
    }

private:
    Renderer renderer_;
    Frame& frame_;
    Build build_;
    double best_plan_ms_ = std::numeric_limits<double>::infinity();
    int frames_ = 0;
    mutable std::vector<double> send_ms_;
    mutable std::vector<double> gpu_ms_;
};

void enter(Match& match, const RendererOptions& options, Frame& frame, const Build& build,
           const std::string& variant) {
    match.enter({std::string(to_string(options.backend)), variant, options.threads},
                [&] { return std::make_unique<Diorama>(options, frame, build); });
}

} // namespace

void enter_cpu(Match& match, Frame& frame, const Build& build, const std::string& variant) {
    for (const int threads : match.settings().threads) {
        enter(match, {.threads = threads, .simd = match.settings().simd}, frame, build, variant);
    }
}

void enter_scalar(Match& match, Frame& frame, const Build& build) {
    enter(match, {.threads = 1, .simd = "scalar"}, frame, build, "scalar");
}

void enter_vulkan(Match& match, Frame& frame, const Build& build, const std::string& variant) {
    enter(match, {.backend = Backend::vulkan}, frame, build, variant);
}

void enter_gpu(Match& match, Frame& frame, const Build& build, const std::string& variant) {
    match.enter({"vulkan", variant, 0}, [&] {
        if (Renderer({.backend = Backend::automatic, .threads = 1, .log = {}}).backend() != Backend::vulkan) {
            throw Error("this takes a hardware GPU");
        }
        return std::make_unique<Diorama>(RendererOptions{.backend = Backend::vulkan}, frame, build);
    });
}

void enter_null(Match& match, Frame& frame, const Build& build, const std::string& variant) {
    enter(match, {.backend = Backend::null, .threads = 1}, frame, build, variant);
}

} // namespace diorama::bench

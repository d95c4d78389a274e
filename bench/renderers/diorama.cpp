#include "renderers/diorama.hpp"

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

    void rest() override { best_plan_ms_ = std::min(best_plan_ms_, renderer_.stats().plan_ms); }

    std::optional<Image> picture() override {
        return renderer_.backend() == Backend::null ? std::nullopt : std::optional(renderer_.read());
    }

    [[nodiscard]] std::string note() const override {
        const Stats& stats = renderer_.stats();
        return fmt::format("{} sprites, {} batch{}, best plan {:.2f} ms", stats.sprites, stats.batches,
                           stats.batches == 1 ? "" : "es", best_plan_ms_);
    }

private:
    Renderer renderer_;
    Frame& frame_;
    Build build_;
    double best_plan_ms_ = std::numeric_limits<double>::infinity();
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

void enter_null(Match& match, Frame& frame, const Build& build, const std::string& variant) {
    enter(match, {.backend = Backend::null, .threads = 1}, frame, build, variant);
}

} // namespace diorama::bench

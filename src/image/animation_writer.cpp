#include <diorama/image/animation_writer.hpp>

#include "image/frame_encoder.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <cmath>

namespace diorama {

using namespace internal;

namespace {

constexpr double lowest_fps = 0.01;

/// How many of the format's units of time make a second.
double tick_rate(AnimationFormat format) {
    return format == AnimationFormat::gif ? 100 : 1000;
}

} // namespace

struct AnimationWriter::State {
    State(const std::filesystem::path& path, const AnimationOptions& wanted) : options(wanted), file(path) {}

    [[noreturn]] void fail(std::string cause) const {
        throw Error(file.path().string(), {}, std::move(cause));
    }

    /// Rounding each frame's start, and not its length, keeps the error from adding up.
    [[nodiscard]] double start_of(std::int64_t frame) const {
        return std::round(static_cast<double>(frame) * tick_rate(options.format) / options.fps);
    }

    AnimationOptions options;
    DraftFile file;
    std::unique_ptr<image::FrameEncoder> encoder;
    Size size;
    std::int64_t frames = 0;
};

AnimationWriter::AnimationWriter(const std::filesystem::path& path, const AnimationOptions& options) {
    if (!(options.fps >= lowest_fps && options.fps <= tick_rate(options.format))) {
        throw Error(path.string(), {},
                    fmt::format("a {} has from {} to {} frames a second, not {}",
                                options.format == AnimationFormat::gif ? "GIF" : "WebP", lowest_fps,
                                tick_rate(options.format), options.fps));
    }
    state_ = std::make_unique<State>(path, options);
}

AnimationWriter::~AnimationWriter() = default;
AnimationWriter::AnimationWriter(AnimationWriter&&) noexcept = default;
AnimationWriter& AnimationWriter::operator=(AnimationWriter&&) noexcept = default;

/// A call holds the state while it works, so that an Error destroys a file that may be broken.
std::unique_ptr<AnimationWriter::State> AnimationWriter::take_state() {
    if (!state_) {
        throw Error("the animation writer has finished, or failed");
    }
    return std::move(state_);
}

void AnimationWriter::add(const Image& frame) {
    std::unique_ptr<State> state = take_state();
    if (frame.size().empty()) {
        state->fail("a frame has no pixels");
    }
    if (!state->encoder) {
        const auto make =
            state->options.format == AnimationFormat::gif ? image::gif_encoder : image::webp_encoder;
        state->size = frame.size();
        state->encoder = make(state->file, frame.size(), state->options.loop);
    }
    if (frame.size() != state->size) {
        state->fail(fmt::format("frame {} is {} x {} pixels, and the first was {} x {}", state->frames,
                                frame.width(), frame.height(), state->size.width, state->size.height));
    }
    state->encoder->add(
        frame, static_cast<int>(state->start_of(state->frames + 1) - state->start_of(state->frames)));
    ++state->frames;
    state_ = std::move(state);
}

void AnimationWriter::finish() {
    const std::unique_ptr<State> state = take_state();
    if (!state->encoder) {
        state->fail("an animation needs at least one frame");
    }
    state->encoder->finish();
    state->file.commit();
}

} // namespace diorama

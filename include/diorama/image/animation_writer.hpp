#pragma once

#include <diorama/image/image.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>

namespace diorama {

enum class AnimationFormat : std::uint8_t {
    /// A frame of up to 256 colours is exact; any other gets the 255 that suit it best. A pixel is clear when
    /// its alpha is under a half, else opaque. At most 100 frames a second, and browsers show up to 50.
    gif,
    /// Lossless, with alpha. At most 1,000 frames a second, and 16,383 pixels a side.
    webp,
};

struct AnimationOptions {
    AnimationFormat format = AnimationFormat::gif;
    double fps = 30;  ///< From 0.01. Each frame starts as near its moment as the format can say.
    bool loop = true; ///< False plays it once.
};

/// Writes an animated picture a frame at a time, in memory that does not grow with its length. The file
/// appears at finish(), or not at all. Each call throws Error, naming the file, when it fails.
class AnimationWriter {
public:
    AnimationWriter(const std::filesystem::path& path, const AnimationOptions& options);
    ~AnimationWriter();
    AnimationWriter(AnimationWriter&&) noexcept;
    AnimationWriter& operator=(AnimationWriter&&) noexcept;

    /// Every frame must be the size of the first.
    void add(const Image& frame);

    /// Needs at least one frame. After this or an Error, the writer takes no more.
    void finish();

private:
    struct State;
    std::unique_ptr<State> take_state();

    std::unique_ptr<State> state_;
};

} // namespace diorama

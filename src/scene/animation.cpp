#include <diorama/scene/animation.hpp>

#include "scene/boundary.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama {

int Animation::index() const {
    if (frames <= 1) {
        return 0;
    }
    const double shown = std::floor((time + scene::slack(time)) * frames / duration);
    const double last = frames - 1;
    if (loop == Loop::once) {
        return static_cast<int>(std::fmin(std::fmax(shown, 0), last));
    }
    if (loop == Loop::ping_pong) {
        return static_cast<int>(last - std::abs(last - scene::wrapped(shown, 2 * last)));
    }
    return static_cast<int>(scene::wrapped(shown, frames));
}

PixelRect Animation::cell(int frame, Size texture) const {
    const std::int64_t across = std::int64_t{frame_size.width} + spacing;
    const std::int64_t down = std::int64_t{frame_size.height} + spacing;
    if (frame_size.empty() || spacing < 0) {
        throw Error({}, "frame_size", "an animation needs a frame size of at least 1 x 1, and no overlap");
    }
    const std::int64_t columns =
        std::max<std::int64_t>((std::int64_t{texture.width} - margin + spacing) / across, 1);
    const std::int64_t number = std::int64_t{first} + frame;
    const std::int64_t line = row + number / columns;
    const Rect texels(margin + number % columns * across,
                      margin + static_cast<double>(line) * static_cast<double>(down), frame_size.width,
                      frame_size.height);
    if (texels.x < 0 || texels.y < 0 || texels.max().x > texture.width || texels.max().y > texture.height) {
        throw Error(fmt::format("frame {}, at [{}, {}, {}, {}], leaves the texture [0, 0, {}, {}]", frame,
                                texels.x, texels.y, texels.width, texels.height, texture.width,
                                texture.height));
    }
    return {static_cast<int>(texels.x), static_cast<int>(texels.y), frame_size.width, frame_size.height};
}

} // namespace diorama

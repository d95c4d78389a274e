#pragma once

#include <diorama/core/file.hpp>
#include <diorama/image/image.hpp>

#include <webp/demux.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <vector>

namespace diorama::test {

/// An animated picture as a viewer plays it.
struct Reel {
    std::vector<Image> frames;
    std::vector<int> ends; ///< When each frame gives way, in milliseconds from the start.
    bool loops = false;

    [[nodiscard]] const Image& at(int milliseconds) const {
        return frames.at(std::ranges::upper_bound(ends, milliseconds) - ends.begin());
    }
};

/// Needs libwebpdemux.
inline Reel read_webp_reel(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    WebPAnimInfo info{};
    if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0) {
        throw std::runtime_error(path.string() + " is not a WebP");
    }
    const Size size{static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height)};
    Reel reel{.loops = info.loop_count == 0};
    std::uint8_t* rgba = nullptr;
    for (int end = 0; WebPAnimDecoderGetNext(decoder.get(), &rgba, &end) != 0;) {
        reel.frames.emplace_back(size, std::span(rgba, static_cast<std::size_t>(size.area()) * 4));
        reel.ends.push_back(end);
    }
    return reel;
}

} // namespace diorama::test

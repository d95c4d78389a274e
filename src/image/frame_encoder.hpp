#pragma once

#include <diorama/core/draft_file.hpp>
#include <diorama/image/image.hpp>

#include <algorithm>
#include <memory>

namespace diorama::internal::image {

/// One format of animated picture. Its frames are all of one size.
class FrameEncoder {
public:
    FrameEncoder() = default;
    virtual ~FrameEncoder() = default;
    FrameEncoder(const FrameEncoder&) = delete;
    FrameEncoder& operator=(const FrameEncoder&) = delete;

    /// `delay` is in the format's own unit of time.
    virtual void add(const Image& frame, int delay) = 0;
    virtual void finish() = 0;
};

/// `file` must outlive the result.
std::unique_ptr<FrameEncoder> gif_encoder(DraftFile& file, Size size, bool loop);
std::unique_ptr<FrameEncoder> webp_encoder(DraftFile& file, Size size, bool loop);

/// The least rectangle around the places where `counts(x, y)` holds. Neither format has a frame of no pixels,
/// so where it holds nowhere this is the first pixel.
template <class Counts>
PixelRect box_around(Size size, Counts counts) {
    int left = size.width;
    int top = size.height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            if (counts(x, y)) {
                left = std::min(left, x);
                top = std::min(top, y);
                right = std::max(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return right == 0 ? PixelRect{0, 0, 1, 1} : PixelRect{left, top, right - left, bottom - top};
}

} // namespace diorama::internal::image

#pragma once

#include "app/window.hpp"

#include <array>

namespace diorama::internal::app {

/// The CPU backend's swapchain: two pictures, so that one can go to the window while the other is drawn.
/// The calls belong to the main thread; the pixels may be filled from any.
class PixelChain {
public:
    explicit PixelChain(const Window& window);

    /// Memory to draw in. The picture that the call before returned is left alone.
    PixelBuffer acquire(Size size);

    /// Shows the oldest picture that was acquired and has not been shown or dropped.
    void present();

    /// Gives that picture up without showing it.
    void drop();

private:
    struct Picture {
        SdlOwner<SDL_Texture> texture{nullptr, SDL_DestroyTexture};
        Size size;
    };

    SdlOwner<SDL_Renderer> blitter_{nullptr, SDL_DestroyRenderer};
    std::array<Picture, 2> pictures_;
    std::size_t acquired_ = 0;
    std::size_t retired_ = 0;
};

} // namespace diorama::internal::app

#include "app/pixel_chain.hpp"

#include <string_view>

namespace diorama::internal::app {

PixelChain::PixelChain(const Window& window) {
    // X11 and Windows take pixels directly. Left to itself, SDL would send them through OpenGL, which on a
    // machine with no GPU is a second software rasteriser. Other systems need that way for high-DPI pixels.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const bool direct = driver == "x11" || driver == "windows";
    if (direct) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    blitter_.reset(SDL_CreateRenderer(window.handle(), -1, direct ? SDL_RENDERER_SOFTWARE : 0));
    if (!blitter_) {
        throw_sdl_error("cannot put pixels in the window");
    }
}

PixelBuffer PixelChain::acquire(Size size) {
    Picture& picture = pictures_[acquired_ % pictures_.size()];
    if (!picture.texture || picture.size != size) {
        // With alpha ignored, premultiplied pixels show as if over black.
        picture.texture.reset(SDL_CreateTexture(blitter_.get(), SDL_PIXELFORMAT_XRGB8888,
                                                SDL_TEXTUREACCESS_STREAMING, size.width, size.height));
        picture.size = size;
    }
    void* pixels = nullptr;
    int pitch = 0;
    if (!picture.texture || SDL_LockTexture(picture.texture.get(), nullptr, &pixels, &pitch) != 0) {
        throw_sdl_error("cannot make a picture for the window");
    }
    ++acquired_;
    return {pixels, size, static_cast<std::size_t>(pitch), PixelFormat::bgra};
}

void PixelChain::present() {
    const Picture& picture = pictures_[retired_ % pictures_.size()];
    drop();
    // In the middle of a resize the picture is a frame out of date. It is not stretched, which would shimmer.
    const SDL_Rect place{0, 0, picture.size.width, picture.size.height};
    Size window;
    SDL_GetRendererOutputSize(blitter_.get(), &window.width, &window.height);
    if (window != picture.size) {
        SDL_RenderClear(blitter_.get());
    }
    if (SDL_RenderCopy(blitter_.get(), picture.texture.get(), nullptr, &place) != 0) {
        throw_sdl_error("cannot put pixels in the window");
    }
    SDL_RenderPresent(blitter_.get());
}

void PixelChain::drop() {
    SDL_UnlockTexture(pictures_[retired_++ % pictures_.size()].texture.get());
}

} // namespace diorama::internal::app

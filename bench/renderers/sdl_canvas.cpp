#include "renderers/sdl_canvas.hpp"

#include <diorama/core/error.hpp>

#include <SDL.h>

#include <string_view>

namespace diorama::bench {
namespace {

void require(bool succeeded) {
    if (!succeeded) {
        throw Error(SDL_GetError());
    }
}

} // namespace

SdlCanvas::Video::Video() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // Nothing is shown, so no display is needed. SDL_VIDEODRIVER in the environment overrides this.
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    require(SDL_InitSubSystem(SDL_INIT_VIDEO) == 0);
}

SdlCanvas::Video::~Video() {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

SdlCanvas::SdlCanvas(const char* driver, Size screen) : screen_(screen) {
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver);
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    window_.reset(SDL_CreateWindow("diorama-bench", 0, 0, 64, 64, SDL_WINDOW_HIDDEN));
    require(window_ != nullptr);
    renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_TARGETTEXTURE));
    SDL_RendererInfo info{};
    require(renderer_ != nullptr && SDL_GetRendererInfo(renderer(), &info) == 0);
    // SDL falls back to another renderer without a word.
    if (std::string_view(info.name) != driver) {
        throw Error(std::string("SDL could not start its ") + driver + " renderer");
    }
    SDL_Texture* target = SDL_CreateTexture(renderer(), SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                                            screen.width, screen.height);
    require(target != nullptr && SDL_SetRenderTarget(renderer(), target) == 0);
}

SDL_Texture* SdlCanvas::add_texture(const Argb& texels, bool smooth) const {
    SDL_Texture* texture = SDL_CreateTexture(renderer(), SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                                             texels.size.width, texels.size.height);
    require(texture != nullptr &&
            SDL_UpdateTexture(texture, nullptr, texels.words.data(), texels.pitch()) == 0);
    SDL_SetTextureScaleMode(texture, smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    return texture;
}

void SdlCanvas::clear(std::optional<Pixel> background) const {
    if (background) {
        SDL_SetRenderDrawColor(renderer(), background->r, background->g, background->b, 255);
        SDL_RenderClear(renderer());
    }
}

Image SdlCanvas::picture() const {
    Argb pixels(screen_);
    require(SDL_RenderReadPixels(renderer(), nullptr, SDL_PIXELFORMAT_ARGB8888, pixels.words.data(),
                                 pixels.pitch()) == 0);
    return pixels.opaque_image();
}

} // namespace diorama::bench

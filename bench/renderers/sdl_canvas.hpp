#pragma once

#include "renderers/peers.hpp"

#include <SDL_render.h>

#include <memory>

namespace diorama::bench {

/// One of SDL2's renderers, batching its calls, with a screen-sized texture as its target.
class SdlCanvas {
public:
    /// `driver` is "software" or "opengl". Throws Error when it cannot start.
    SdlCanvas(const char* driver, Size screen);

    [[nodiscard]] SDL_Renderer* renderer() const { return renderer_.get(); }

    /// The texture lasts as long as the canvas.
    [[nodiscard]] SDL_Texture* add_texture(const Argb& texels, bool smooth) const;

    void clear(std::optional<Pixel> background) const;

    [[nodiscard]] Image picture() const;

private:
    struct Video {
        Video();
        ~Video();
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
    };

    Size screen_;
    Video video_;
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{nullptr, SDL_DestroyRenderer};
};

} // namespace diorama::bench

#include "app/desktop_scale.hpp"

#include "app/sdl.hpp"
#include "platform/platform.hpp"

#include <SDL_syswm.h>

#include <algorithm>

namespace diorama::internal::app {

// Its header brings in X11's, so it is not listed with the others.
DIORAMA_SDL_FUNCTION(SDL_GetWindowWMInfo); // NOLINT(readability-identifier-naming)

double desktop_scale([[maybe_unused]] SDL_Window* window) {
    double dpi = 0;
#ifdef SDL_VIDEO_DRIVER_X11
    SDL_SysWMinfo info{};
    SDL_VERSION(&info.version);
    if (SDL_GetWindowWMInfo(window, &info) == SDL_TRUE && info.subsystem == SDL_SYSWM_X11) {
        dpi = platform::x11_dots_per_inch(info.info.x11.display);
    }
#endif
    return std::clamp(dpi / 96, 1.0, 8.0);
}

} // namespace diorama::internal::app

#pragma once

struct SDL_Window;

namespace diorama::internal::app {

/// The scale that the desktop asks for and SDL does not apply: Xft.dpi over 96 on X11, and elsewhere 1.
double desktop_scale(SDL_Window* window);

} // namespace diorama::internal::app

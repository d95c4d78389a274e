#pragma once

#include <SDL.h>
#include <SDL_vulkan.h>

#include <atomic>

namespace diorama::internal::app {

/// One of SDL's functions, from the library that the first call opens. Throws Error when there is none.
void* find_sdl_function(const char* name);

/// Is called like the function of its name.
template <class Function>
class SdlFunction {
public:
    constexpr explicit SdlFunction(const char* name) noexcept : name_(name) {}

    operator Function*() const {
        if (found_ == nullptr) {
            found_ = reinterpret_cast<Function*>(find_sdl_function(name_));
        }
        return found_;
    }

private:
    const char* name_;
    mutable std::atomic<Function*> found_ = nullptr;
};

} // namespace diorama::internal::app

/// Hides one of SDL's functions behind one that is looked up when first called. Linking SDL would load some
/// forty libraries at every start, which takes longer than drawing a small map, and a program that opens no
/// window would not run without them. A function that is called and not listed fails to link.
#define DIORAMA_SDL_FUNCTION(name)                                                                           \
    [[gnu::visibility("hidden")]] inline const internal::app::SdlFunction<decltype(::name)> name(#name)

namespace diorama {

// NOLINTBEGIN(readability-identifier-naming): the names are SDL's
DIORAMA_SDL_FUNCTION(SDL_CreateRenderer);
DIORAMA_SDL_FUNCTION(SDL_CreateSystemCursor);
DIORAMA_SDL_FUNCTION(SDL_CreateTexture);
DIORAMA_SDL_FUNCTION(SDL_CreateWindow);
DIORAMA_SDL_FUNCTION(SDL_DestroyRenderer);
DIORAMA_SDL_FUNCTION(SDL_DestroyTexture);
DIORAMA_SDL_FUNCTION(SDL_DestroyWindow);
DIORAMA_SDL_FUNCTION(SDL_EventState);
DIORAMA_SDL_FUNCTION(SDL_FreeCursor);
DIORAMA_SDL_FUNCTION(SDL_GameControllerClose);
DIORAMA_SDL_FUNCTION(SDL_GameControllerGetJoystick);
DIORAMA_SDL_FUNCTION(SDL_GameControllerOpen);
DIORAMA_SDL_FUNCTION(SDL_GetClipboardText);
DIORAMA_SDL_FUNCTION(SDL_GetCurrentDisplayMode);
DIORAMA_SDL_FUNCTION(SDL_GetCurrentVideoDriver);
DIORAMA_SDL_FUNCTION(SDL_GetError);
DIORAMA_SDL_FUNCTION(SDL_GetGlobalMouseState);
DIORAMA_SDL_FUNCTION(SDL_GetHint);
DIORAMA_SDL_FUNCTION(SDL_GetRendererOutputSize);
DIORAMA_SDL_FUNCTION(SDL_GetWindowDisplayIndex);
DIORAMA_SDL_FUNCTION(SDL_GetWindowFlags);
DIORAMA_SDL_FUNCTION(SDL_GetWindowPosition);
DIORAMA_SDL_FUNCTION(SDL_GetWindowSize);
DIORAMA_SDL_FUNCTION(SDL_GetWindowSizeInPixels);
DIORAMA_SDL_FUNCTION(SDL_InitSubSystem);
DIORAMA_SDL_FUNCTION(SDL_JoystickGetDeviceInstanceID);
DIORAMA_SDL_FUNCTION(SDL_JoystickInstanceID);
DIORAMA_SDL_FUNCTION(SDL_LoadFunction);
DIORAMA_SDL_FUNCTION(SDL_LoadObject);
DIORAMA_SDL_FUNCTION(SDL_LockTexture);
DIORAMA_SDL_FUNCTION(SDL_PollEvent);
DIORAMA_SDL_FUNCTION(SDL_Quit);
DIORAMA_SDL_FUNCTION(SDL_QuitSubSystem);
DIORAMA_SDL_FUNCTION(SDL_RenderClear);
DIORAMA_SDL_FUNCTION(SDL_RenderCopy);
DIORAMA_SDL_FUNCTION(SDL_RenderPresent);
DIORAMA_SDL_FUNCTION(SDL_SetClipboardText);
DIORAMA_SDL_FUNCTION(SDL_SetCursor);
DIORAMA_SDL_FUNCTION(SDL_SetHint);
DIORAMA_SDL_FUNCTION(SDL_SetWindowFullscreen);
DIORAMA_SDL_FUNCTION(SDL_SetWindowPosition);
DIORAMA_SDL_FUNCTION(SDL_SetWindowResizable);
DIORAMA_SDL_FUNCTION(SDL_SetWindowSize);
DIORAMA_SDL_FUNCTION(SDL_SetWindowTitle);
DIORAMA_SDL_FUNCTION(SDL_ShowWindow);
DIORAMA_SDL_FUNCTION(SDL_UnloadObject);
DIORAMA_SDL_FUNCTION(SDL_UnlockTexture);
DIORAMA_SDL_FUNCTION(SDL_Vulkan_CreateSurface);
DIORAMA_SDL_FUNCTION(SDL_Vulkan_GetInstanceExtensions);
DIORAMA_SDL_FUNCTION(SDL_WaitEventTimeout);
DIORAMA_SDL_FUNCTION(SDL_WasInit);
DIORAMA_SDL_FUNCTION(SDL_atof);
DIORAMA_SDL_FUNCTION(SDL_free);
// NOLINTEND(readability-identifier-naming)

} // namespace diorama

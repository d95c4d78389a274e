#include "app/window.hpp"

#include "app/desktop_scale.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>
#include <vector>

namespace diorama::internal::app {

namespace {

constexpr Size usual_size{1280, 720};

Size rounded(Vec2 size) {
    const auto side = [](double value) {
        return static_cast<int>(std::clamp<double>(std::round(value), 1, limits::picture_side));
    };
    return {side(size.x), side(size.y)};
}

void leave_sdl() {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    // The game may be using SDL itself, for sound.
    if (SDL_WasInit(0) == 0) {
        SDL_Quit();
    }
}

} // namespace

void throw_sdl_error(std::string_view what) {
    throw Error(fmt::format("{}: {}", what, SDL_GetError()));
}

Size default_window_size(const View& view) {
    if (!(view.size.x > 0 && view.size.y > 0)) {
        return usual_size;
    }
    const Vec2 room = usual_size.vec() / view.size;
    const double fit = std::min(room.x, room.y);
    if (view.scale == ScaleMode::none && fit >= 1) {
        return rounded(view.size);
    }
    return rounded(view.size * (fit >= 1 ? std::floor(fit) : fit));
}

Window::Video::Video() {
    if (SDL_WasInit(SDL_INIT_VIDEO) != 0) {
        throw Error("an App cannot share SDL's windows and events: have one at a time, or draw to your own "
                    "window with a Renderer");
    }
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");

    // With no display, SDL settles for a driver that shows nothing, and the game would run unseen for ever.
    const bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    const char* asked = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "";
    const bool unseen = (driver == "offscreen" || driver == "dummy") && (asked == nullptr || *asked == '\0');
    if (!started || unseen) {
        const std::string reason = started ? "is DISPLAY or WAYLAND_DISPLAY set?" : SDL_GetError();
        leave_sdl();
        throw Error(fmt::format("there is no display to open a window on ({})", reason));
    }
}

Window::Video::~Video() {
    leave_sdl();
}

Window::Window(const AppOptions& options) {
    const Size size = options.size == Size{} ? default_window_size(options.view) : options.size;
    const auto open = [&](Uint32 flags) {
        flags |= SDL_WINDOW_HIDDEN | SDL_WINDOW_ALLOW_HIGHDPI;
        flags |= options.resizable ? SDL_WINDOW_RESIZABLE : 0;
        window_.reset(SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       size.width, size.height, flags));
        return window_ != nullptr;
    };
    if ((options.backend == Backend::automatic || options.backend == Backend::vulkan) &&
        !open(SDL_WINDOW_VULKAN)) {
        vulkan_failure_ = SDL_GetError();
    }
    if (!window_ && !open(0)) {
        throw_sdl_error("cannot open a window");
    }
    apply_desktop_scale(size);
    if (options.fullscreen && options.replay.empty()) {
        set_fullscreen(true);
    }
}

void Window::apply_desktop_scale(Size size) {
    desktop_scale_ = desktop_scale(handle());
    if (desktop_scale_ != 1) {
        const Size scaled = rounded(size.vec() * desktop_scale_);
        SDL_SetWindowSize(handle(), scaled.width, scaled.height);
        SDL_SetWindowPosition(handle(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }
}

void Window::show_once() {
    if (!std::exchange(shown_, true)) {
        SDL_ShowWindow(handle());
    }
}

std::optional<VulkanSurface> Window::vulkan_surface() const {
    if ((SDL_GetWindowFlags(handle()) & SDL_WINDOW_VULKAN) == 0) {
        return std::nullopt;
    }
    unsigned count = 0;
    SDL_Vulkan_GetInstanceExtensions(handle(), &count, nullptr);
    std::vector<const char*> names(count);
    SDL_Vulkan_GetInstanceExtensions(handle(), &count, names.data());
    const auto create = [window = handle()](void* instance) {
        VkSurfaceKHR surface{};
        SDL_Vulkan_CreateSurface(window, static_cast<VkInstance>(instance), &surface);
        return std::bit_cast<std::uint64_t>(surface);
    };
    return VulkanSurface{.extensions = {names.begin(), names.end()}, .create = create};
}

Output Window::output() const {
    Size pixels;
    SDL_GetWindowSizeInPixels(handle(), &pixels.width, &pixels.height);
    return {.size = rounded(pixels.vec()), .scale = pixel_density() * desktop_scale_};
}

double Window::pixel_density() const {
    int units = 0;
    int pixels = 0;
    SDL_GetWindowSize(handle(), &units, nullptr);
    SDL_GetWindowSizeInPixels(handle(), &pixels, nullptr);
    return units > 0 && pixels > 0 ? static_cast<double>(pixels) / units : 1;
}

bool Window::hidden() const {
    return (SDL_GetWindowFlags(handle()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

int Window::refresh_rate() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(handle()), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

bool Window::fullscreen() const {
    return (SDL_GetWindowFlags(handle()) & SDL_WINDOW_FULLSCREEN) != 0;
}

void Window::set_fullscreen(bool on) {
    if (SDL_SetWindowFullscreen(handle(), on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0) {
        throw_sdl_error(on ? "cannot go full screen" : "cannot leave full screen");
    }
}

void Window::hold_size(Size pixels) {
    const Size units = rounded(pixels.vec() / pixel_density());
    SDL_SetWindowResizable(handle(), SDL_FALSE);
    SDL_SetWindowSize(handle(), units.width, units.height);
}

void Window::set_cursor(Cursor cursor) {
    constexpr std::array shapes{SDL_SYSTEM_CURSOR_ARROW,     SDL_SYSTEM_CURSOR_IBEAM,
                                SDL_SYSTEM_CURSOR_CROSSHAIR, SDL_SYSTEM_CURSOR_HAND,
                                SDL_SYSTEM_CURSOR_SIZEALL,   SDL_SYSTEM_CURSOR_NO,
                                SDL_SYSTEM_CURSOR_SIZEWE,    SDL_SYSTEM_CURSOR_SIZENS,
                                SDL_SYSTEM_CURSOR_SIZENWSE,  SDL_SYSTEM_CURSOR_SIZENESW};
    if (std::exchange(cursor_shape_, cursor) != cursor) {
        // Where the system has no such shape, freeing the old one brings back the arrow.
        SDL_Cursor* made = SDL_CreateSystemCursor(shapes.at(static_cast<std::size_t>(cursor)));
        SDL_SetCursor(made);
        cursor_.reset(made);
    }
}

} // namespace diorama::internal::app

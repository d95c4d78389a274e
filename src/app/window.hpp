#pragma once

#include "app/sdl.hpp"

#include <diorama/app/app_options.hpp>
#include <diorama/app/buttons.hpp>
#include <diorama/draw/view.hpp>
#include <diorama/render/surface.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace diorama::internal::app {

/// Throws an Error that says what could not be done, with SDL's reason.
[[noreturn]] void throw_sdl_error(std::string_view what);

template <class T>
using SdlOwner = std::unique_ptr<T, void (*)(T*)>;

/// The size that a window opens at, in logical pixels, when the options give none.
Size default_window_size(const View& view);

/// SDL's video system and one window, hidden until show_once(). It belongs to the main thread.
class Window {
public:
    /// Throws Error when there is no display.
    explicit Window(const AppOptions& options);

    /// Only the first call does anything, so a window that the user has minimised stays so.
    void show_once();

    [[nodiscard]] SDL_Window* handle() const { return window_.get(); }

    /// None when the options did not call for Vulkan, or when vulkan_failure() says why not.
    [[nodiscard]] std::optional<VulkanSurface> vulkan_surface() const;
    [[nodiscard]] const std::string& vulkan_failure() const { return vulkan_failure_; }

    [[nodiscard]] Output output() const;

    /// Device pixels to one of the units in which SDL measures the window and the pointer.
    [[nodiscard]] double pixel_density() const;

    /// Minimised, or otherwise taken off the screen.
    [[nodiscard]] bool hidden() const;

    /// Of the display that the window is on, in Hz; 60 when it does not say.
    [[nodiscard]] int refresh_rate() const;

    [[nodiscard]] bool fullscreen() const;
    void set_fullscreen(bool on);

    /// Gives the window this many device pixels, and keeps the user from changing that.
    void hold_size(Size pixels);

    void set_cursor(Cursor cursor);

private:
    struct Video {
        Video();
        ~Video();
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
    };

    void apply_desktop_scale(Size size);

    Video video_;
    SdlOwner<SDL_Window> window_{nullptr, SDL_DestroyWindow};
    SdlOwner<SDL_Cursor> cursor_{nullptr, SDL_FreeCursor};
    Cursor cursor_shape_ = Cursor::arrow;
    std::string vulkan_failure_;
    double desktop_scale_ = 1;
    bool shown_ = false;
};

} // namespace diorama::internal::app

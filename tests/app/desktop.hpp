#pragma once

#include "process.hpp"

#include <diorama/image/image.hpp>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>

namespace diorama::test {

/// Fills a part of an expected picture.
inline void paint(Image& image, const PixelRect& part, Pixel color) {
    for (int y = part.y; y < part.bottom(); ++y) {
        std::fill_n(&image(part.x, y), part.width, color);
    }
}

/// An X server of the test's own, on a free display, with no window manager. Windows open on it for as long
/// as this lasts. It is meant for one window at a time.
class Desktop {
public:
    static constexpr Size size{800, 600};

    explicit Desktop(Size screen = size);
    ~Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;

    /// Runs xdotool, with WINDOW standing for the window. Words are split at spaces.
    /// `meanwhile` is called over and over until it ends.
    void xdotool(const std::string& words, const std::function<void()>& meanwhile = {});

    /// Puts the pointer at a pixel of the window.
    void point_at(int x, int y);

    /// What the server shows where the window is; empty while there is none.
    [[nodiscard]] Image shown();

    /// Sends what a window manager does when its close button is clicked.
    void click_close();

    /// Waits for the window to ask to enter or leave full screen, does so as a window manager would, and
    /// returns whether it asked to enter.
    std::optional<bool> grant_fullscreen();

    /// Sets Xft.dpi, as a desktop's display settings do, for programs that connect from now on.
    void set_dpi(int dpi);

private:
    struct Connection;

    Size screen_;
    Variable driver_{"SDL_VIDEODRIVER", "x11"};
    /// Keeps the user's own input method and screen saver out of it.
    Variable bus_{"DBUS_SESSION_BUS_ADDRESS", "disabled:"};
    Variable input_method_{"XMODIFIERS", "@im=none"};
    Process server_;
    std::optional<Variable> display_;
    std::unique_ptr<Connection> connection_;
};

} // namespace diorama::test

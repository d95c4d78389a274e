#include "desktop.hpp"

#include <fmt/core.h>

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <sstream>
#include <stdexcept>

namespace diorama::test {

struct Desktop::Connection {
    Display* display = nullptr;
    Window window = 0;  ///< The last one seen on the screen.
    PixelRect windowed; ///< Where it was before it went full screen.

    /// Where that window is; empty while none is on the screen. The server must be grabbed.
    PixelRect find_window() {
        Window root = 0;
        Window parent = 0;
        Window* children = nullptr;
        unsigned count = 0;
        XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count);
        PixelRect place;
        for (const Window child : std::span(children, count)) {
            XWindowAttributes found{};
            if (XGetWindowAttributes(display, child, &found) != 0 && found.map_state == IsViewable) {
                window = child;
                place = {found.x, found.y, found.width, found.height};
            }
        }
        XFree(children);
        return place;
    }

    /// Holds other clients still, so that no window goes away in the middle.
    template <class Action>
    void with_window(Action action) {
        XGrabServer(display);
        action(find_window());
        XUngrabServer(display);
        XSync(display, False);
    }
};

// The server picks its own display, and leaves with its last client even if the test crashes.
Desktop::Desktop(Size screen)
    : screen_(screen), server_({"Xvfb", "-displayfd", "1", "-screen", "0",
                                fmt::format("{}x{}x24", screen.width, screen.height), "-nolisten", "tcp",
                                "-terminate", "-extension", "GLX"}),
      connection_(std::make_unique<Connection>()) {
    std::string number;
    const bool ready = eventually([&] {
        std::istringstream lines(server_.output());
        while (std::getline(lines, number) && !lines.eof()) {
            if (!number.empty() && number.find_first_not_of("0123456789") == std::string::npos) {
                return true;
            }
        }
        return !server_.running();
    });
    if (ready && server_.running()) {
        display_.emplace("DISPLAY", ":" + number);
        connection_->display = XOpenDisplay(nullptr);
    }
    if (connection_->display == nullptr) {
        throw std::runtime_error("Xvfb did not start: " + server_.output());
    }
    // On a busy machine a tap can last long enough to repeat.
    XAutoRepeatOff(connection_->display);
    XSelectInput(connection_->display, DefaultRootWindow(connection_->display), SubstructureNotifyMask);
    XSync(connection_->display, False);
}

Desktop::~Desktop() {
    XCloseDisplay(connection_->display);
}

void Desktop::xdotool(const std::string& words, const std::function<void()>& meanwhile) {
    connection_->with_window([](const PixelRect&) {});
    std::vector<std::string> command{"xdotool"};
    std::istringstream stream(words);
    for (std::string word; stream >> word;) {
        command.push_back(word == "WINDOW" ? std::to_string(connection_->window) : word);
    }
    Process tool(command);
    while (meanwhile && tool.running()) {
        meanwhile();
    }
    if (tool.wait() != 0) {
        throw std::runtime_error(fmt::format("xdotool {} failed: {}", words, tool.output()));
    }
}

void Desktop::point_at(int x, int y) {
    xdotool(fmt::format("mousemove --window WINDOW {} {}", x, y));
}

Image Desktop::shown() {
    Image picture;
    connection_->with_window([&](const PixelRect& window) {
        const PixelRect place = intersection(window, {0, 0, screen_.width, screen_.height});
        if (place.empty()) {
            return;
        }
        XImage* image = XGetImage(connection_->display, DefaultRootWindow(connection_->display), place.x,
                                  place.y, place.width, place.height, AllPlanes, ZPixmap);
        picture = Image(place.size());
        Pixel* pixel = picture.pixels().data();
        for (int y = 0; y < place.height; ++y) {
            const auto* bgrx = reinterpret_cast<const std::uint8_t*>(image->data) + y * image->bytes_per_line;
            for (int x = 0; x < place.width; ++x, bgrx += 4) {
                *pixel++ = {bgrx[2], bgrx[1], bgrx[0], 255};
            }
        }
        XDestroyImage(image);
    });
    return picture;
}

void Desktop::click_close() {
    connection_->with_window([&](const PixelRect&) {
        Display* display = connection_->display;
        XEvent event{};
        event.xclient.type = ClientMessage;
        event.xclient.window = connection_->window;
        event.xclient.message_type = XInternAtom(display, "WM_PROTOCOLS", False);
        event.xclient.format = 32;
        event.xclient.data.l[0] = static_cast<long>(XInternAtom(display, "WM_DELETE_WINDOW", False));
        XSendEvent(display, connection_->window, False, NoEventMask, &event);
    });
}

std::optional<bool> Desktop::grant_fullscreen() {
    Display* display = connection_->display;
    const auto fullscreen = static_cast<long>(XInternAtom(display, "_NET_WM_STATE_FULLSCREEN", False));
    XEvent event{};
    if (!eventually([&] {
            return XCheckTypedEvent(display, ClientMessage, &event) != 0 &&
                   event.xclient.data.l[1] == fullscreen;
        })) {
        return std::nullopt;
    }
    const bool entering = event.xclient.data.l[0] == 1;
    connection_->with_window([&](const PixelRect& now) {
        const PixelRect place =
            entering ? PixelRect{0, 0, screen_.width, screen_.height} : connection_->windowed;
        connection_->windowed = now;
        XMoveResizeWindow(display, connection_->window, place.x, place.y, place.width, place.height);
    });
    return entering;
}

void Desktop::set_dpi(int dpi) {
    Display* display = connection_->display;
    const std::string setting = fmt::format("Xft.dpi: {}\n", dpi);
    XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(setting.data()), static_cast<int>(setting.size()));
    XSync(display, False);
}

} // namespace diorama::test

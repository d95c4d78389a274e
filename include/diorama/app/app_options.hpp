#pragma once

#include <diorama/app/clock.hpp>
#include <diorama/core/log.hpp>
#include <diorama/draw/view.hpp>
#include <diorama/io/file_reader.hpp>
#include <diorama/render/renderer.hpp>

#include <filesystem>
#include <string>

namespace diorama {

struct AppOptions {
    std::string title = "Diorama";
    View view{}; ///< What the first frame starts with.

    /// Of the window, in logical pixels. By default, the largest whole multiple of the view's size that fits
    /// in 1280 by 720.
    Size size{};
    bool resizable = true;
    bool fullscreen = false;
    bool vsync = true; ///< Draws no faster than the display refreshes.

    ClockOptions clock{};
    double dead_zone = 0.2; ///< The part of a stick's or trigger's travel that is ignored.

    /// Opens no window and needs no display. The output is `size`, and each frame lasts one fixed step and
    /// starts as soon as the last is built.
    bool headless = false;

    /// A file to save the input, the time and the size of every frame in, whenever run() ends.
    std::filesystem::path record{};

    /// Such a file, to take those from in place of the user, the clock and the window. When it ends, the App
    /// is closed().
    std::filesystem::path replay{};

    FileReader files{};      ///< Where App::assets() reads; the disk by default.
    bool live_reload = true; ///< Shows files as they are saved, and the errors of broken ones.

    // As in RendererOptions.
    Backend backend = Backend::automatic;
    int threads = 0;
    std::string simd = "best";
    bool validate = false;
    Log log = log_to_stderr;
};

} // namespace diorama

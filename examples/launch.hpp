#pragma once

#include <diorama/app/app.hpp>

#include <functional>
#include <memory>

namespace examples {

/// Runs one frame, as App::run_frame() does.
using RunFrame = std::function<bool()>;

/// Makes an App from `options` and the command line, calls `start` once, and runs frames to the end. Prints
/// any error, and returns the program's exit status. `--help` lists the flags.
int launch(int argc, char** argv, diorama::AppOptions options,
           const std::function<RunFrame(diorama::App&)>& start);

/// The same for a class with `static AppOptions options()`, a constructor from App&, and `bool run_frame()`.
template <class Game>
int launch(int argc, char** argv) {
    return launch(argc, argv, Game::options(), [](diorama::App& app) {
        return [game = std::make_shared<Game>(app)] {
            return game->run_frame();
        };
    });
}

} // namespace examples

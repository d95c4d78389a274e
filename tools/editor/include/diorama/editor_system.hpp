#pragma once

#include <diorama/scene/scene.hpp>

#include <cstdint>

namespace diorama {

/// When the editor runs one of a game's systems.
enum class Runs : std::uint8_t {
    editing, ///< Once a frame while the timeline is stopped, with the frame's time as its dt.
    playing, ///< As in the game, at 60 Hz.
    both,
};

/// A game's system, for the editor to run. What it does to the scene shows, and is never saved.
struct EditorSystem {
    Scene::System system{};
    Runs runs = Runs::playing;
    Phase phase = Phase::update;
};

} // namespace diorama

#pragma once

#include "components.hpp"

#include <diorama/io/assets.hpp>

#include <filesystem>

namespace village {

/// The village as the evening begins: village.json, peopled from village.tmx.
struct Level {
    explicit Level(Assets& assets);

    Scene scene;
    Entity player;
    std::vector<Entity> villagers;
    std::vector<Rect> obstacles;
};

/// One of the game's files.
std::filesystem::path game_file(const std::string& name);

} // namespace village

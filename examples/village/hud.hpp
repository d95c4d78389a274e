#pragma once

#include "lamps.hpp"

#include <diorama/io/assets.hpp>

#include <string_view>

namespace village {

/// Fills in the entities of prefabs/hud.json.
class Hud {
public:
    Hud(Scene& scene, Assets& assets);

    void show_progress(const Progress& progress);

    /// A card with a Walker's face and name. With no `speaker`, it goes away.
    void show_speech(Entity speaker, std::string_view words);

    void show_ending(double seconds);

private:
    Scene& scene_;
    TextureId pictures_;
    Entity goal_ = scene_.find("goal");
    Entity card_ = scene_.find("card");
    Entity portrait_ = scene_.find("portrait");
    Entity speaker_ = scene_.find("speaker");
    Entity speech_ = scene_.find("speech");
    std::vector<Entity> icons_;
};

} // namespace village

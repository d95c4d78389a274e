#include "hud.hpp"

#include "level.hpp"

#include <diorama/content/text.hpp>

namespace village {

Hud::Hud(Scene& scene, Assets& assets) : scene_(scene), pictures_(assets.texture(game_file("art/hud.png"))) {}

void Hud::show_progress(const Progress& progress) {
    while (std::ssize(icons_) < progress.lamps) {
        const Entity icon = scene_.create("icon", scene_.find("icons"));
        scene_.transform(icon).position.x = 10 * static_cast<double>(icons_.size());
        scene_.add(icon,
                   Sprite{.texture = pictures_, .pivot = {0, 0}, .layer = scene_.get<Sprite>(card_).layer});
        icons_.push_back(icon);
    }
    for (int i = 0; i < progress.lamps; ++i) {
        scene_.get<Sprite>(icons_[i]).frame = PixelRect{i < progress.lit ? 24 : 16, 0, 8, 8};
    }
    scene_.get<Text>(goal_).text = progress.won                    ? "Well done!"
                                   : progress.lit < progress.lamps ? "Light the lamps"
                                                                   : "Now the bonfire";
}

void Hud::show_speech(Entity speaker, std::string_view words) {
    scene_.set_enabled(card_, static_cast<bool>(speaker));
    if (speaker) {
        scene_.get<Sprite>(portrait_).texture = scene_.get<Sprite>(scene_.get<Walker>(speaker).head).texture;
        scene_.get<Text>(speaker_).text = scene_.name(speaker);
        scene_.get<Text>(speech_).text = words;
    }
}

void Hud::show_ending(double seconds) {
    scene_.set_enabled(scene_.find("ending"), true);
    scene_.get<Text>(scene_.find("result")).text = "It took you " +
                                                   std::to_string(static_cast<int>(seconds)) +
                                                   " seconds.\nR, Start or a right click plays again.";
}

} // namespace village

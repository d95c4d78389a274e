#pragma once

#include "controls.hpp"
#include "hud.hpp"
#include "selection.hpp"

#include <optional>

namespace village {

/// One play of the game, from dark lamps to the bonfire.
class Evening {
public:
    explicit Evening(App& app);
    Evening(const Evening&) = delete;
    Evening& operator=(const Evening&) = delete;

    void step(const Controls& controls, double dt);

    [[nodiscard]] Level& level() { return level_; }
    [[nodiscard]] const Progress& progress() const { return progress_; }
    [[nodiscard]] Entity selected() const { return selection_.entity(); }

private:
    void choose(const Controls& controls);
    void move_player(const Controls& controls, double dt);

    App& app_;
    Level level_;
    Hud hud_;
    Selection selection_;
    Progress progress_;
    std::optional<Vec2> goal_; ///< Where the mouse has sent the player.
    bool set_out_ = false;
};

} // namespace village

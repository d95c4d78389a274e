#pragma once

#include "effects.hpp"
#include "hud.hpp"
#include "scenery.hpp"

#include <diorama/app/app.hpp>

namespace runner {

/// Last Light, a side-scroller. It has no Scene: each frame is drawn afresh from the game's own structs.
class Runner {
public:
    static AppOptions options();

    explicit Runner(App& app);

    bool run_frame();
    void draw(Frame& frame);

    [[nodiscard]] const World& world() const { return world_; }

private:
    void step(double dt);
    void restart();

    /// Where the camera would like to be.
    [[nodiscard]] Vec2 focus() const;

    App* app_;
    Art art_;
    Level level_;
    World world_;
    Scenery scenery_;
    Effects effects_;
    Hud hud_;
    MaterialId flash_;
    Body camera_;
    double cave_opening_ = 0; ///< From 0 to 1.
};

} // namespace runner

#pragma once

#include "evening.hpp"

namespace village {

/// Lamplighter: the wind has blown out the village's lamps, and nobody dares walk to the bonfire.
class Game {
public:
    static AppOptions options();

    explicit Game(App& app);

    /// False when the game is over.
    bool run_frame();

    [[nodiscard]] Evening& evening() { return *evening_; }

private:
    void step(double dt);
    void point();

    App& app_;
    std::optional<Evening> evening_;
    bool restart_ = false;
};

} // namespace village

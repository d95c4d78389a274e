#include "game.hpp"

int main() {
    App app({.title = "Fireflies", .view = {.size = {320, 180}, .pixel_art = true}});
    Game game{app};
    app.run({
        .update = [&](double dt) { game.update(dt); },
        .draw = [&](Frame& frame) { game.draw(frame); },
    });
}

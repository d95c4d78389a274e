#include <diorama/diorama.hpp>

int main() {
    diorama::App app({.title = "Hello", .view = {.size = {320, 180}, .pixel_art = true}});
    const auto hero = app.assets().texture("hero.png");
    app.run([&](diorama::Frame& frame) {
        frame.draw({.texture = hero, .position = app.input().mouse_world()});
    });
}

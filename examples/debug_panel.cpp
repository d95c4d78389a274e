#include <diorama/diorama.hpp>
#include <diorama/imgui/backend.hpp>

#include <imgui.h>

int main() {
    diorama::App app({.title = "Debug panel", .view = {.size = {320, 180}, .pixel_art = true}});
    diorama::ImGuiBackend panels(app);
    diorama::Sprite hero{.texture = app.assets().texture("hero.png"), .position = {160, 90}};
    float turn = 0;

    app.run([&](diorama::Frame& frame) {
        panels.begin_frame();
        ImGui::Begin("Hero", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
        ImGui::SliderFloat("Turn", &turn, -180, 180);
        ImGui::ColorEdit4("Tint", &hero.color.r);
        ImGui::End();

        if (!panels.wants_mouse() && app.input().down(diorama::MouseButton::left)) {
            hero.position = app.input().mouse_world();
        }
        hero.rotation = diorama::degrees(turn);
        frame.draw(hero);
        panels.draw(frame);
    });
}

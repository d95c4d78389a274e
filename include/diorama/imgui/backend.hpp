#pragma once

#include <diorama/app/input_event.hpp>
#include <diorama/draw/layers.hpp>
#include <diorama/draw/texture.hpp>
#include <diorama/draw/view.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

namespace diorama {

class App;
class Frame;
class Resources;

struct ImGuiOptions {
    std::filesystem::path font{};      ///< A TrueType or OpenType file; the built-in DejaVu Sans by default.
    double font_size = 15;             ///< The height of a line, in logical pixels, from 4 to 128.
    std::int32_t layer = layer::debug; ///< What the panels are drawn on, in screen space.
};

/// Dear ImGui, drawn by Diorama on any backend. Link diorama::imgui, and call ImGui between begin_frame() and
/// draw(). It owns an ImGui context, which begin_frame() makes the current one. ImGui's unit is the device
/// pixel; its font and style grow with the display's scale.
class ImGuiBackend {
public:
    /// Takes its input, clipboard and cursor from `app`, which must outlive it.
    explicit ImGuiBackend(App& app, const ImGuiOptions& options = {});

    /// For a game with its own loop. `resources` must outlive it.
    explicit ImGuiBackend(Resources& resources, const ImGuiOptions& options = {});

    ~ImGuiBackend();
    ImGuiBackend(const ImGuiBackend&) = delete;
    ImGuiBackend& operator=(const ImGuiBackend&) = delete;

    /// Starts ImGui's frame from the App's. Throws Error when there is no App.
    void begin_frame();

    /// Starts ImGui's frame, `dt` seconds after the last. Events that ImGui could not tell apart in one
    /// frame, such as a press and its release, wait for the frames after, so none is lost however slow those
    /// are.
    void begin_frame(const Output& output, double dt, std::span<const InputEvent> events);

    /// Ends ImGui's frame and adds its draws. Throws Error when none was begun.
    void draw(Frame& frame);

    /// Whether a panel is using the mouse, or the keyboard, so that the game should not.
    [[nodiscard]] bool wants_mouse() const;
    [[nodiscard]] bool wants_keyboard() const;

    /// Whether events are waiting, or a key or button is held: ImGui needs frames even with no more input.
    [[nodiscard]] bool busy() const;

    /// The ImTextureID of a texture, for ImGui::Image().
    [[nodiscard]] static void* texture(TextureId texture);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace diorama

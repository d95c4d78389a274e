#pragma once

#include "viewport/editor_camera.hpp"
#include "viewport/manipulator.hpp"
#include "viewport/scene_picture.hpp"

#include <filesystem>
#include <optional>

namespace diorama::editor {

class Sketch;

/// The scene through the designer's own camera, to be edited; or through its own, as the game shows it.
class ViewportPanel {
public:
    enum Tab : int { scene_tab, game_tab };

    // What the menus switch too.
    int tab = scene_tab;
    Manipulator manipulator;
    EditorCamera camera;
    ScenePicture::Lighting lighting;
    bool grid = true;
    bool gizmos = true;

    explicit ViewportPanel(Resources& resources) : picture_(resources) {}

    /// Fills the current window, and adds the scene to `window`. Call it after all else that edits.
    void draw(Document& document, Frame& window);

    /// Moves the camera, when next drawn, to the selection, or with none to what the game shows.
    void focus() { focusing_ = true; }

    /// Forgets the last document, and will look at what the game shows.
    void start_afresh();

    /// What the game is taken to be drawing to.
    [[nodiscard]] Output game_output(const Document& document) const;

    /// Where something new goes when it is put down at a pixel of the window, or else in the middle.
    [[nodiscard]] Vec2 landing(std::optional<Vec2> window_pixel = {}) const;

    /// The world under the pointer, when that is on the scene.
    [[nodiscard]] std::optional<Vec2> pointed_at() const { return pointed_at_; }

    /// For an error from the renderer.
    void suspend(const Document& document, std::string reason) {
        picture_.suspend(document, std::move(reason));
    }

private:
    void draw_scene_tools();
    void draw_game_tools(const Document& document);
    void draw_scene(Document& document, Frame& window);
    void draw_game(Document& document, Frame& window);

    /// Makes the picture's area the item that takes the mouse.
    void claim(const Rect& area);
    void move_camera(Document& document);
    void continue_drag(Document& document, const Sight& sight);
    void take_press(Document& document, const Sight& sight);
    void take_drop(Document& document, const Sight& sight, Sketch& sketch);
    void draw_context_menu(Document& document);
    void draw_tools_over(Document& document, const Sight& sight, Sketch& sketch);
    void show_picture() const;
    [[nodiscard]] Pointer pointer() const;

    ScenePicture picture_;
    Rect area_;           ///< Of the picture, in the window.
    Vec2 room_{640, 360}; ///< For a picture.
    double scale_ = 1;    ///< The display's.
    int screen_ = 0;      ///< Which size of screen the Game view stands for.
    Vec2 design_size_;    ///< The camera goes to the game's rectangle when this changes.
    bool edit_in_game_ = false;
    bool focusing_ = true;
    bool drawn_ = false;
    bool hovered_ = false;
    bool active_ = false;
    std::optional<Vec2> pointed_at_;
    Vec2 menu_position_; ///< In the world.
};

} // namespace diorama::editor

#pragma once

#include "browser/frame_grid.hpp"
#include "document/document.hpp"

#include <optional>

namespace diorama::editor {

/// A window that cuts the selected sprite's frame out of its texture: by a grid, as any rectangle, or by
/// name.
class FramePicker {
public:
    /// The button that opens it, for Details.
    void draw_button(const Document& document);

    /// Its own window, while that is open.
    void draw(Document& document);

private:
    enum Way : int { by_grid, by_rectangle, by_name };

    void start_on(const Document& document, Entity entity, TextureId texture);
    void draw_contents(Document& document, Entity entity, TextureId texture);
    void draw_grid_settings(Document& document, Entity entity);
    void draw_sheet(Document& document, Entity entity, TextureId texture);
    void follow_drag(Document& document, Entity entity, const FrameGrid& grid, Vec2 texel);

    bool open_ = false;
    int way_ = by_grid;
    TextureId texture_; ///< The one that the settings were guessed for.
    FrameGrid grid_;
    float zoom_ = 0;               ///< 0 fits the window.
    std::optional<Vec2> pressed_;  ///< The texel where a drag began.
    std::optional<PixelRect> run_; ///< The cells of the grid that were chosen last.
};

} // namespace diorama::editor

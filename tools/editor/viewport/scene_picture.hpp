#pragma once

#include "document/document.hpp"

#include <diorama/draw/frame.hpp>

#include <string>
#include <vector>

namespace diorama::editor {

/// A scene drawn into a texture, in the same frame and by the same renderer as the window that shows it.
class ScenePicture {
public:
    /// What the designer's own eye leaves out.
    struct Lighting {
        bool post_effects = false; ///< They can bend the picture away from its handles.
        bool ambient = true;       ///< Off, nothing is darker than its texture.
    };

    /// `resources` must outlive it.
    explicit ScenePicture(Resources& resources) : resources_(resources) {}
    ~ScenePicture();
    ScenePicture(const ScenePicture&) = delete;
    ScenePicture& operator=(const ScenePicture&) = delete;

    /// As the game would draw it.
    void draw(Frame& window, Document& document, const Output& game);

    /// Through another eye.
    void draw(Frame& window, Document& document, const Output& game, const Viewport& eye, Lighting lighting);

    // These four are of the last draw(), and hold until the window's frame is cleared.

    [[nodiscard]] TextureId texture() const { return texture_; }
    [[nodiscard]] Viewport viewport() const { return frame_->viewport(); }

    /// Why nothing was drawn; empty when all was well.
    [[nodiscard]] const std::string& failure() const { return failure_; }

    /// Topmost first: those that paint the pixel, and then those whose boxes are on it.
    [[nodiscard]] std::vector<Entity> under(const Scene& scene, Vec2 pixel) const;

    /// For an error from the renderer. Nothing is drawn until the scene or an asset changes.
    void suspend(const Document& document, std::string reason);

private:
    void draw(Frame& window, const Document& document, const Output& output,
              const std::function<void(Frame&)>& submit);

    Resources& resources_;
    TextureId texture_;
    Frame* frame_ = nullptr;
    std::string failure_;
    std::optional<std::uint64_t> suspended_at_;
};

} // namespace diorama::editor

#pragma once

#include "document/document.hpp"

#include <functional>
#include <memory>

/// Each panel fills the current ImGui window, and tells what it refuses to the log of the document's assets.
namespace diorama::editor {

/// The drags that a field takes: a file's absolute path, with no final zero, and one or more Entity values.
inline constexpr const char* file_payload = "diorama.file";
inline constexpr const char* entities_payload = "diorama.entities";

/// Draws more rows under a field's own, such as the pivot's presets under "sprite.pivot".
using AfterField = std::function<void(std::string_view property)>;

/// Every field of every component of the selection.
void draw_details(Document& document, const AfterField& after_field = {});

/// The view, ambient light, layers, textures, materials and post effects.
void draw_settings(Document& document);

/// The playhead, and the tweens of the entity that was selected last.
class Timeline {
public:
    Timeline();
    ~Timeline();
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;

    void draw(Document& document);

    /// Whether it had the focus and a selected key when it was last drawn. Delete is then its own.
    [[nodiscard]] bool wants_delete() const;

private:
    class Tracks;
    std::unique_ptr<Tracks> tracks_;
};

} // namespace diorama::editor

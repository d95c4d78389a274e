#pragma once

#include "document/document.hpp"

#include <filesystem>
#include <string_view>

/// Putting things into a scene. Each call is one step, and selects what it makes.
namespace diorama::editor {

/// Where a new entity goes.
struct Spot {
    Entity parent;
    Entity before; ///< A child of `parent`; none is last.
    Vec2 position; ///< In the parent.
};

/// With one component, after which it is named; or with none, for an empty name.
Entity place_entity(Document& document, std::string_view component, const Spot& place);

/// A sprite of an image's own size, an Aseprite file playing its first clip, an atlas's first frame, a map,
/// some text in a font, or another scene as a prefab.
Entity place_file(Document& document, const std::filesystem::path& file, const Spot& place);

/// Whether a file is one that give_file() takes for a sprite's texture, going by its name.
bool looks_like_picture(const std::filesystem::path& file);

/// Makes a file an entity's texture, font or map, adding the component if need be. A scene becomes a child.
void give_file(Document& document, const std::filesystem::path& file, Entity entity);

/// Has a sprite show the frame of that name in its sheet.
void show_named_frame(Document& document, Entity entity, const std::string& name);

} // namespace diorama::editor

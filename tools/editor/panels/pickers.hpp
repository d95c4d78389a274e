#pragma once

#include "document/document.hpp"

#include <functional>
#include <optional>
#include <string>
#include <vector>

/// Widgets that choose a name or a file from a list that typing narrows.
namespace diorama::editor {

using Words = std::function<std::vector<std::string>()>;

/// The inside of a popup. Enter takes the first match, or if `open` is set what was typed.
std::optional<std::string> choose_word(const std::vector<std::string>& words, bool open,
                                       const std::function<std::string(const std::string&)>& shown = {});

/// A box that shows `current`, and drops such a list down. Any word can be typed.
std::optional<std::string> pick_word(const std::string& current, const Words& words, float width);

enum class Reference : std::uint8_t {
    texture,
    image,
    font,
    map,
    scene,
    any_file,
    material,
    material_shader,
    effect_shader
};

/// The inside of a popup, or a box that also takes a dropped file. Each returns the JSON of what was chosen,
/// which is empty for none.
std::optional<std::string> choose_reference(const Document& document, Reference kind, bool may_be_none);
std::optional<std::string> pick_reference(const Document& document, Reference kind, const std::string& json,
                                          float width, bool may_be_none = true);

/// Takes an entity that is dropped on it, too.
bool pick_entity(const Document& document, Entity& entity, const std::string& shown, float width);

/// By name, or as any number.
bool pick_layer(const Layers& layers, std::int32_t& index, bool mixed, float width);

/// A small picture of a texture that starts a row's widgets.
void show_thumbnail(const Resources& resources, TextureId texture);

} // namespace diorama::editor

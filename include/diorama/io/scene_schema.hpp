#pragma once

#include <diorama/scene/component_types.hpp>

#include <string>

/// Descriptions of the scene file, made from the tables that load it. Any thread may ask for them.
namespace diorama {

/// A JSON Schema (draft 7) of the scene files that load_scene() reads with these components, by which a text
/// editor completes, explains and checks their keys. It does not know which files, entities and layers exist.
std::string scene_schema(const ComponentTypes& types = {});

/// The same for people, in Markdown: every key, with its form, default and meaning.
std::string scene_reference(const ComponentTypes& types = {});

} // namespace diorama

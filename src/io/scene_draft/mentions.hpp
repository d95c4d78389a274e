#pragma once

#include "io/json.hpp"

#include <diorama/scene/component_types.hpp>

#include <filesystem>
#include <functional>

/// Finds the places where the JSON of a scene file names something. What is malformed is passed over.
namespace diorama::internal::io {

enum class Mention : std::uint8_t {
    file,
    texture, ///< A key or a path.
    shader,  ///< A built-in's name or a path.
    material,
    layer,
    entity,
};

using VisitMention = std::function<void(Mention kind, std::string& text)>;

void visit_component(Json& component, const ComponentType& table, const VisitMention& visit);

/// With any children that are in it.
void visit_entity(Json& entity, const ComponentTypes& types, const VisitMention& visit);

/// In one of the `textures`.
void visit_texture(Json& entry, const VisitMention& visit);

/// In a material, an effect, a pass or a list of passes.
void visit_shading(Json& json, const VisitMention& visit);

/// In the settings, and in any entities that are there.
void visit_file(Json& root, const ComponentTypes& types, const VisitMention& visit);

/// Rewrites the paths in a file of the folder `from` for a file of the folder `to`; with none, as absolute.
void rebase(Json& root, const ComponentTypes& types, const std::filesystem::path& from,
            const std::filesystem::path& to);

/// The value of a key, or null, whatever `object` is.
Json* find_member(Json& object, std::string_view key);
const Json* find_member(const Json& object, std::string_view key);

} // namespace diorama::internal::io

#pragma once

#include <diorama/scene/settings_tables.hpp>

#include <array>

namespace diorama::internal::scene {

/// The keys of an entity in the scene file that are not components.
inline constexpr std::array<std::string_view, 5> entity_keys{"name", "enabled", "prefab", "data", "children"};

/// The tables of the built-in components, in the order that they are loaded and saved.
std::vector<ComponentType> built_in_components();

ComponentType text_table();

/// The built-in material of that name, in any case.
std::optional<MaterialId> built_in_material(std::string_view name);

} // namespace diorama::internal::scene

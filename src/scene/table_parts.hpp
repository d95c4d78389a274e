#pragma once

#include "scene/checks.hpp"

#include <diorama/scene/component_types.hpp>

#include <algorithm>

/// What the built-in components' tables are put together from.
namespace diorama::internal::scene {

using Words = std::initializer_list<const char*>;

inline constexpr Words space_words{"world", "view", "screen"};
inline constexpr Words loop_words{"loop", "once", "ping_pong"};

inline constexpr FieldRange positive = FieldRange::above(0);
inline constexpr FieldRange not_negative = FieldRange::at_least(0);

/// Makes a table call the check() for `T`.
template <class T>
ComponentType checked(ComponentType table) {
    table.check = [](const void* component, const Scene& scene, Entity entity) {
        check(*static_cast<const T*>(component), scene, entity);
    };
    return table;
}

/// Adds the fields that every drawable has, which are in the Style that `style_of` finds in a component.
void add_style_fields(ComponentType& table, Style* (*style_of)(void* component));

/// The same, for a component with a member `style`.
template <class T>
ComponentType drawable(ComponentType table) {
    add_style_fields(table, [](void* component) { return &static_cast<T*>(component)->style; });
    return table;
}

/// Adds the fields that choose cells from a grid of frames, ahead of the table's "clip".
template <class T>
ComponentType with_grid(ComponentType table) {
    const std::initializer_list<FieldOf<T>> grid{
        {"row", &T::row, "The row of the first frame.", not_negative},
        {"first", &T::first, "The column of the first frame.", not_negative},
        {"frames", &T::frames, "How many; they run on into the next row.", FieldRange::at_least(1)},
        {"margin", &T::margin, "Texels around the grid.", not_negative},
        {"spacing", &T::spacing, "Texels between cells.", not_negative}};
    for (const FieldOf<T>& member : grid) {
        table.fields.insert(std::ranges::find(table.fields, "clip", &Field::name), member.field);
    }
    return table;
}

} // namespace diorama::internal::scene

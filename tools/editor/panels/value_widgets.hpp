#pragma once

#include "panels/pickers.hpp"

#include <array>
#include <optional>

/// A widget for each kind of value that a field can hold.
namespace diorama::editor {

struct ValueOptions {
    FieldValue usual;   ///< The field's default, which says how finely it is dragged.
    FieldValue first;   ///< What an empty field starts from; first_value() by default.
    unsigned mixed = 0; ///< A bit for each part that differs among several entities.
    Words words;        ///< The names that text in it is likely to be.
    float width = 0;    ///< The rest of the row by default.
};

/// Any field but a texture, material, font, path or entity. Returns whether `value` was changed.
bool edit_value(const Scene& scene, const Field& field, FieldValue& value, const ValueOptions& options = {});

/// The value of one of the keys that drive `driven`, which is null when that is not known.
bool edit_key_value(const Scene& scene, const Field* driven, TweenValue& value, float width);

/// The field that "component.field" names, or null.
const Field* find_field(const ComponentTypes& types, std::string_view property);

/// The numbers of a pair, a position or a rectangle, which can be edited one by one; none for the rest.
std::optional<TweenValue> separate_parts(const FieldValue& value);

/// Up to four numbers side by side. `step` is the least that a drag changes one by, and 1 keeps it whole.
bool edit_numbers(std::span<double> numbers, double step, const FieldRange& range, unsigned mixed,
                  float width);

/// The lists among the kinds: one row that folds, and then a row for each item.
bool edit_list(const Scene& scene, const Field& field, FieldValue& value, const ValueOptions& options);

} // namespace diorama::editor

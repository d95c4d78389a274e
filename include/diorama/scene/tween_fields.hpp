#pragma once

#include <diorama/scene/field.hpp>

namespace diorama {

/// Whether a tween can drive a field of that type.
[[nodiscard]] bool can_be_keyed(FieldType type);

/// What a key's value is in such a field. It is rounded where the field is whole.
[[nodiscard]] FieldValue field_value(FieldType type, const TweenValue& value);

} // namespace diorama

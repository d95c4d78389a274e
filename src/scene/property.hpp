#pragma once

#include <diorama/scene/component_types.hpp>

namespace diorama::internal::scene {

/// What a tween drives.
struct Property {
    const ComponentType* type = nullptr;
    const Field* field = nullptr;
};

/// Looks up "component.field". Throws Error when there is none, or it is not made of numbers.
Property find_property(const ComponentTypes& types, std::string_view name);

/// Throws Error when the field cannot take that value.
void check_key(const Field& field, const TweenValue& value);

/// Sets the field, within its range, rounding to the nearest where it is whole.
void drive(const Field& field, void* component, const TweenValue& value);

/// The value as four numbers: one stands for a pair, a missing z is 0, and a missing alpha is 1.
constexpr std::array<double, 4> all_parts(const TweenValue& value) {
    const auto& parts = value.parts;
    return {parts[0], parts[value.count > 1 ? 1 : 0], value.count > 2 ? parts[2] : 0,
            value.count > 3 ? parts[3] : 1};
}

} // namespace diorama::internal::scene

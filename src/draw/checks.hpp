#pragma once

#include <diorama/core/transform.hpp>
#include <diorama/draw/sprite.hpp>
#include <diorama/draw/view.hpp>

#include <initializer_list>
#include <string>
#include <string_view>

/// What the public calls require of their arguments. Each check throws an Error that names the field.
namespace diorama::internal::draw {

void require_finite(std::string_view field, std::initializer_list<double> numbers);
void require_finite(std::string_view field, Vec3 point);
inline void require_finite(std::string_view field, Vec2 point) {
    require_finite(field, Vec3(point));
}
void require_finite(std::string_view field, const Rect& rect);
void require_finite(std::string_view field, Color color);
void require_finite(std::string_view field, const Affine& place);

/// Finite, and 0 or more.
void require_not_negative(std::string_view field, std::initializer_list<double> numbers);

/// Finite, and above 0.
void require_positive(std::string_view field, std::initializer_list<double> numbers);

void require_fraction(std::string_view field, double number);

/// That `part`, which the caller calls `field`, lies in a texture of that size.
void require_within(std::string_view field, const PixelRect& part, Size texture);

void validate(const Output& output);
void validate(const View& view);
void validate(const Style& style);

/// The numbers that place and colour a sprite.
void validate_pose(const Sprite& sprite);

/// "[x, y, width, height]"
std::string describe(const PixelRect& rect);

} // namespace diorama::internal::draw

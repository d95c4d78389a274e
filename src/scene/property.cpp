#include "scene/property.hpp"

#include "scene/nearest.hpp"

#include <diorama/core/error.hpp>
#include <diorama/scene/tween_fields.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace diorama::internal::scene {
namespace {

/// How many numbers a key gives for a field; none at all for one that cannot be driven.
struct ValueShape {
    int fewest = 0;
    int most = 0;
    const char* words = "";
};

ValueShape shape_of(FieldType type) {
    switch (type) {
    case FieldType::integer:
    case FieldType::number:
    case FieldType::angle:
    case FieldType::layer:
    case FieldType::sort_key:
        return {1, 1, "a number"};
    case FieldType::pair:
    case FieldType::interval:
    case FieldType::size:
        return {1, 2, "a number or a pair"};
    case FieldType::position:
        return {1, 3, "[x, y] or [x, y, z]"};
    case FieldType::color:
        return {3, 4, "a colour"};
    case FieldType::vector:
        return {4, 4, "four numbers"};
    case FieldType::rect:
    case FieldType::frame:
        return {4, 4, "a rectangle"};
    default:
        return {};
    }
}

int nearest_texel(double value) {
    return static_cast<int>(std::fmin(std::fmax(std::round(value), -1e9), 1e9));
}

/// The nearest value that the field may hold. An easing can overshoot its keys.
TweenValue within_range(const Field& field, TweenValue value) {
    const FieldRange range = field.type == FieldType::color ? FieldRange{0, 1} : field.range;
    constexpr double inside = 1e-6;
    for (double& part : value.parts) {
        if (part < range.min || (range.exclusive && part == range.min)) {
            part = range.min + (range.exclusive ? inside : 0);
        } else if (part > range.max || (range.exclusive && part == range.max)) {
            part = range.max - (range.exclusive ? inside : 0);
        }
    }
    if (field.type == FieldType::rect) {
        value.parts[2] = std::max(value.parts[2], 0.0);
        value.parts[3] = std::max(value.parts[3], 0.0);
    }
    return value;
}

std::vector<std::string> property_names(const ComponentTypes& types) {
    std::vector<std::string> names;
    for (const auto& type : types.all()) {
        for (const Field& field : type->fields) {
            if (shape_of(field.type).most != 0) {
                names.push_back(type->name + '.' + field.name);
            }
        }
    }
    return names;
}

} // namespace

Property find_property(const ComponentTypes& types, std::string_view name) {
    const std::size_t dot = name.find('.');
    const ComponentType* type = dot == std::string_view::npos ? nullptr : types.find(name.substr(0, dot));
    const Field* field = type == nullptr ? nullptr : type->find(name.substr(dot + 1));
    if (field == nullptr) {
        throw Error(unknown("property", name, property_names(types)));
    }
    if (shape_of(field->type).most == 0) {
        throw Error(fmt::format("\"{}\" is not a number, a pair or a colour, so it cannot be keyed", name));
    }
    return {type, field};
}

void check_key(const Field& field, const TweenValue& value) {
    const ValueShape shape = shape_of(field.type);
    if (value.count < shape.fewest || value.count > shape.most) {
        throw Error(fmt::format("a key for \"{}\" must be {}", field.name, shape.words));
    }
    field.check(field_value(field.type, value));
}

void drive(const Field& field, void* component, const TweenValue& value) {
    FieldValue result = field_value(field.type, within_range(field, value));
    if (field.type == FieldType::position && value.count < 3) {
        const FieldValue old = field.get(component);
        if (const Vec3* point = std::get_if<Vec3>(&old)) {
            std::get<Vec3>(result).z = point->z;
        }
    }
    field.set(component, result);
}

} // namespace diorama::internal::scene

namespace diorama {

using namespace internal;

bool can_be_keyed(FieldType type) {
    return scene::shape_of(type).most != 0;
}

FieldValue field_value(FieldType type, const TweenValue& value) {
    const auto [x, y, z, w] = scene::all_parts(value);
    switch (type) {
    case FieldType::integer:
    case FieldType::layer:
        return std::round(x);
    case FieldType::sort_key:
        return SortKey(x);
    case FieldType::pair:
    case FieldType::interval:
        return Vec2(x, y);
    case FieldType::size:
        return Vec2(std::round(x), std::round(y));
    case FieldType::position:
        return Vec3(x, y, z);
    case FieldType::vector:
        return Vec4(x, y, z, w);
    case FieldType::color:
        return Color(x, y, z, w);
    case FieldType::rect:
        return Rect(x, y, z, w);
    case FieldType::frame:
        return PixelRect{scene::nearest_texel(x), scene::nearest_texel(y), scene::nearest_texel(z),
                         scene::nearest_texel(w)};
    default:
        return x;
    }
}

} // namespace diorama

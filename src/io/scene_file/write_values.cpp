#include "io/scene_file/values.hpp"

#include "scene/property.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <array>
#include <charconv>
#include <cmath>

namespace diorama::internal::io {
namespace {

/// 16 rather than 16.0.
Json write_number(double value) {
    return value == std::floor(value) && std::abs(value) < 1e15 ? Json(static_cast<std::int64_t>(value))
                                                                : Json(value);
}

Json write_numbers(std::span<const double> values) {
    Json list = Json::array();
    for (const double value : values) {
        list.push_back(write_number(value));
    }
    return list;
}

template <class... Parts>
Json write_list(Parts... parts) {
    return write_numbers(std::array{static_cast<double>(parts)...});
}

Json write_sort_key(SortKey key) {
    if (key.kind == SortKey::Kind::number) {
        return write_number(key.number);
    }
    return key.kind == SortKey::Kind::y ? "y" : "none";
}

} // namespace

double shortest(float value) {
    const std::string text = fmt::format("{}", value);
    double result = value;
    std::from_chars(text.data(), text.data() + text.size(), result);
    return result;
}

Json write_color(Color color) {
    const auto byte = [](float part) { return std::lround(part * 255); };
    std::string hex = fmt::format("#{:02x}{:02x}{:02x}", byte(color.r), byte(color.g), byte(color.b));
    if (color.a != 1) {
        hex += fmt::format("{:02x}", byte(color.a));
    }
    return Color::parse(hex) == color
               ? Json(hex)
               : write_list(shortest(color.r), shortest(color.g), shortest(color.b), shortest(color.a));
}

Json write_plain(const Field& field, const FieldValue& value) {
    switch (field.type) {
    case FieldType::boolean:
        return std::get<bool>(value);
    case FieldType::choice:
        return field.choices.at(static_cast<std::size_t>(std::get<double>(value)));
    case FieldType::text:
        return std::get<std::string>(value);
    case FieldType::pair:
    case FieldType::size:
        return write_list(std::get<Vec2>(value).x, std::get<Vec2>(value).y);
    case FieldType::interval: {
        const auto [min, max] = std::get<Vec2>(value);
        return min == max ? write_number(min) : write_list(min, max);
    }
    case FieldType::number_keys:
        return write_keys(std::get<std::vector<TweenKey>>(value), FieldType::number);
    case FieldType::color_keys:
        return write_keys(std::get<std::vector<TweenKey>>(value), FieldType::color);
    case FieldType::position: {
        const auto [x, y, z] = std::get<Vec3>(value);
        return z == 0 ? write_list(x, y) : write_list(x, y, z);
    }
    case FieldType::vector: {
        const auto [x, y, z, w] = std::get<Vec4>(value);
        return write_list(shortest(x), shortest(y), shortest(z), shortest(w));
    }
    case FieldType::color:
        return write_color(std::get<Color>(value));
    case FieldType::rect: {
        const auto [x, y, width, height] = std::get<Rect>(value);
        return write_list(x, y, width, height);
    }
    case FieldType::frame: {
        const auto [x, y, width, height] = std::get<PixelRect>(value);
        return write_list(x, y, width, height);
    }
    case FieldType::slice: {
        const auto [left, top, right, bottom] = std::get<Slice>(value);
        return write_list(left, top, right, bottom);
    }
    case FieldType::sort_key:
        return write_sort_key(std::get<SortKey>(value));
    case FieldType::colors: {
        Json list = Json::array();
        for (const Color color : std::get<std::vector<Color>>(value)) {
            list.push_back(write_color(color));
        }
        return list;
    }
    case FieldType::indices:
        return std::get<std::vector<std::uint32_t>>(value);
    case FieldType::texts:
        return std::get<std::vector<std::string>>(value);
    case FieldType::points: {
        Json list = Json::array();
        for (const Vec2 point : std::get<std::vector<Vec2>>(value)) {
            list.push_back(write_list(point.x, point.y));
        }
        return list;
    }
    default:
        return write_number(std::get<double>(value));
    }
}

Json write_keys(const std::vector<TweenKey>& keys, FieldType type) {
    Json list = Json::array();
    for (const auto& [time, value] : keys) {
        const auto [r, g, b, a] = scene::all_parts(value);
        Json written =
            value.count == 1 ? write_number(r) : write_numbers(std::span(value.parts).first(value.count));
        if (type == FieldType::color && TweenValue(Color(r, g, b, a)).parts == scene::all_parts(value)) {
            Json color = write_color({r, g, b, a});
            written = color.is_string() ? color : written;
        }
        list.push_back(Json::array({write_number(time), std::move(written)}));
    }
    return list;
}

} // namespace diorama::internal::io

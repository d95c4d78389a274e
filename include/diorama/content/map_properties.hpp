#pragma once

#include <diorama/core/color.hpp>
#include <diorama/draw/cell_layout.hpp>
#include <diorama/draw/texture.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace diorama {

/// Names a MapObject.
struct ObjectRef {
    std::string id{};    ///< Its MapObject::id.
    std::string level{}; ///< In LDtk, the name of the level that it is in.

    friend bool operator==(const ObjectRef&, const ObjectRef&) = default;
};

/// A part of a tileset's picture.
struct MapPicture {
    TextureId texture{}; ///< None for the icons that are built into LDtk.
    PixelRect frame{};

    friend constexpr bool operator==(const MapPicture&, const MapPicture&) = default;
};

struct MapProperty;
struct MapValue;

/// Tiled's custom properties or LDtk's fields, in the order of the file. Names are exact.
struct MapProperties {
    std::vector<MapProperty> items;

    /// Null when there is none of that name.
    [[nodiscard]] const MapValue* find(std::string_view name) const;

    /// Throws Error, listing the names, when there is none, and when it does not hold a T.
    template <class T>
    [[nodiscard]] T get(std::string_view name) const;

    /// Gives `fallback` when there is none or it is unset. Another type is still an Error.
    template <class T>
    [[nodiscard]] T get(std::string_view name, T fallback) const;

    /// As find(), but a missing name is an Error that lists the known ones.
    [[nodiscard]] const MapValue& at(std::string_view name) const;
};

/// The value of a property or a field.
struct MapValue {
    /// Unset at first. A path leads to the file from where the map's own path did. An enum is its string or
    /// number, a class its MapProperties, and LDtk's point a Cell.
    std::variant<std::monostate, bool, std::int64_t, double, std::string, Color, std::filesystem::path, Cell,
                 ObjectRef, MapPicture, std::vector<MapValue>, MapProperties>
        data;
    std::string type{}; ///< The name of the user's own enum or class, if it is of one.

    [[nodiscard]] bool unset() const { return data.index() == 0; }

    /// T is one of the types of `data`, or any number that can hold it. Anything else is an Error, which
    /// calls the value `name`.
    template <class T>
    [[nodiscard]] T as(std::string_view name = "the value") const {
        const auto* whole = std::get_if<std::int64_t>(&data);
        if constexpr (std::is_floating_point_v<T>) {
            if (const auto* number = std::get_if<double>(&data); number != nullptr || whole != nullptr) {
                return number != nullptr ? static_cast<T>(*number) : static_cast<T>(*whole);
            }
        } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
            if (whole != nullptr && std::in_range<T>(*whole)) {
                return static_cast<T>(*whole);
            }
        } else if (const T* held = std::get_if<T>(&data)) {
            return *held;
        }
        refuse(name);
    }

private:
    [[noreturn]] void refuse(std::string_view name) const;
};

struct MapProperty {
    std::string name{};
    MapValue value{};
};

template <class T>
T MapProperties::get(std::string_view name) const {
    return at(name).as<T>(name);
}

template <class T>
T MapProperties::get(std::string_view name, T fallback) const {
    const MapValue* value = find(name);
    return value == nullptr || value->unset() ? std::move(fallback) : value->as<T>(name);
}

} // namespace diorama

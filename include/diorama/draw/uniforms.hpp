#pragma once

#include <diorama/core/color.hpp>
#include <diorama/draw/texture.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace diorama {

/// A value on its way to a uniform: a number, bool, vector, colour or texture, or a list of numbers, vectors
/// or colours. A matrix is its numbers, column by column. Like a string_view, it does not own a list.
class UniformValue {
public:
    UniformValue(Number auto value) : one_{static_cast<double>(value)} {}
    UniformValue(Vec2 value) : one_(parts(value)), width_(2) {}
    UniformValue(Vec3 value) : one_(parts(value)), width_(3) {}
    UniformValue(Vec4 value) : one_(parts(value)), width_(4) {}
    UniformValue(Color value) : one_(parts(value)), width_(4), colors_(true) {}
    UniformValue(TextureId texture) : texture_(texture), width_(0) {}

    template <std::ranges::contiguous_range List, class Item = std::ranges::range_value_t<List>>
        requires std::constructible_from<UniformValue, Item> && (!std::is_same_v<Item, char>) &&
                     (!std::is_same_v<Item, TextureId>)
    UniformValue(const List& list)
        : list_(std::ranges::data(list)), items_(std::ranges::size(list)),
          read_([](const void* items, std::size_t i) { return parts(static_cast<const Item*>(items)[i]); }),
          width_(UniformValue(Item()).width_), colors_(std::is_same_v<Item, Color>) {}

private:
    friend class Uniforms;
    using Parts = std::array<double, 4>;

    static Parts parts(Number auto value) { return {static_cast<double>(value)}; }
    static Parts parts(Vec2 value) { return {value.x, value.y}; }
    static Parts parts(Vec3 value) { return {value.x, value.y, value.z}; }
    static Parts parts(Vec4 value) { return {value.x, value.y, value.z, value.w}; }
    static Parts parts(Color value) { return {value.r, value.g, value.b, value.a}; }

    Parts one_{};
    TextureId texture_;
    const void* list_ = nullptr;
    std::size_t items_ = 1;
    Parts (*read_)(const void*, std::size_t) = nullptr;
    std::uint8_t width_ = 1; ///< Numbers to an item; 0 for a texture.
    bool colors_ = false;
};

/// Values for a shader's uniforms, by name. One that is not here has its initialiser's value, or zero.
class Uniforms {
public:
    struct Entry {
        std::string name{};
        std::vector<double> numbers{};
        std::uint8_t width = 1; ///< Numbers to a vector or colour; 1 for plain numbers; 0 for a texture.
        bool colors = false;    ///< They are straight colours, which fit a vec3 too.
        TextureId texture{};

        friend bool operator==(const Entry&, const Entry&) = default;
    };

    Uniforms() = default;
    Uniforms(std::initializer_list<std::pair<std::string_view, UniformValue>> values);

    /// Giving a name another value of the same length allocates nothing.
    void set(std::string_view name, const UniformValue& value);
    void remove(std::string_view name);

    /// Null when it has not been set.
    [[nodiscard]] const Entry* find(std::string_view name) const;

    /// In the order that they were first set.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

    friend bool operator==(const Uniforms&, const Uniforms&) = default;

private:
    std::vector<Entry> entries_;
};

} // namespace diorama

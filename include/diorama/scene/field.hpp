#pragma once

#include <diorama/content/font.hpp>
#include <diorama/content/layer_route.hpp>
#include <diorama/draw/camera.hpp>
#include <diorama/draw/mask.hpp>
#include <diorama/draw/sprite.hpp>
#include <diorama/scene/entity.hpp>
#include <diorama/scene/tween.hpp>

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace diorama {

/// What a field holds, which decides how a file spells it and whether a tween can drive it.
enum class FieldType : std::uint8_t {
    boolean,      ///< bool
    integer,      ///< Any integer of up to 32 bits.
    number,       ///< float or double
    angle,        ///< Angle
    choice,       ///< An enum whose values count from 0.
    layer,        ///< std::int32_t, which a file may give by name.
    text,         ///< std::string
    path,         ///< std::filesystem::path
    pair,         ///< Vec2
    size,         ///< Size
    position,     ///< Vec3
    vector,       ///< Vec4
    color,        ///< Color
    rect,         ///< Rect
    frame,        ///< PixelRect
    slice,        ///< Slice
    layer_range,  ///< LayerRange
    mask_end,     ///< MaskEnd
    sort_key,     ///< SortKey
    texture,      ///< TextureId
    material,     ///< MaterialId
    entity,       ///< Entity
    points,       ///< std::vector<Vec2>
    colors,       ///< std::vector<Color>
    indices,      ///< std::vector<std::uint32_t>
    font,         ///< Font
    interval,     ///< A number or [min, max], held as a Vec2.
    number_keys,  ///< Numbers by time, held as an std::vector<TweenKey>.
    color_keys,   ///< Colours by time, likewise.
    layer_routes, ///< std::vector<LayerRoute>
    tweens,       ///< std::vector<Tween>
    texts,        ///< std::vector<std::string>
};

/// A field's value. An empty std::optional is std::monostate. Integers, layers, choices and angles (in
/// degrees) are doubles, and a Size is a Vec2.
using FieldValue = std::variant<std::monostate, bool, double, std::string, std::filesystem::path, Vec2, Vec3,
                                Vec4, Color, Rect, PixelRect, Slice, LayerRange, MaskEnd, SortKey, TextureId,
                                MaterialId, Entity, std::vector<Vec2>, std::vector<Color>,
                                std::vector<std::uint32_t>, Font, std::vector<TweenKey>,
                                std::vector<LayerRoute>, std::vector<Tween>, std::vector<std::string>>;

/// The numbers that a field, or each half of a pair, may hold.
struct FieldRange {
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    bool exclusive = false; ///< The ends themselves are left out.

    static constexpr FieldRange at_least(double least) { return {.min = least}; }
    static constexpr FieldRange above(double bound) { return {.min = bound, .exclusive = true}; }
};

/// One row of a component's table, which drives loading, saving and tweens.
struct Field {
    std::string name{}; ///< Its key in the scene file.
    std::string help{}; ///< One line.
    FieldType type = FieldType::number;
    bool optional = false; ///< It may hold nothing.
    FieldRange range{};
    std::vector<std::string> choices{}; ///< The word for each value of a choice.
    std::function<FieldValue(const void* component)> get{};
    std::function<void(void* component, const FieldValue& value)> set{};

    /// Throws Error, with the field's name as its place, for a value that is out of range or not finite.
    void check(const FieldValue& value) const;
};

namespace detail {

/// Maps a member's C++ type to its FieldType and to its alternative in FieldValue.
template <class M>
struct FieldTraits {
    static_assert(sizeof(M) == 0, "a field cannot have this type: see diorama::FieldType");
};

template <class M, FieldType Type, class Held = M>
struct HeldAs {
    static constexpr FieldType type = Type;
    static FieldValue wrap(const M& member) { return static_cast<Held>(member); }
    static M unwrap(const FieldValue& value) { return static_cast<M>(std::get<Held>(value)); }
};

// clang-format off
template <class M> requires(std::is_integral_v<M> && sizeof(M) <= 4)
struct FieldTraits<M> : HeldAs<M, FieldType::integer, double> {};
template <class M> requires std::is_floating_point_v<M>
struct FieldTraits<M> : HeldAs<M, FieldType::number, double> {};
template <class M> requires std::is_enum_v<M>
struct FieldTraits<M> : HeldAs<M, FieldType::choice, double> {};
template <> struct FieldTraits<bool> : HeldAs<bool, FieldType::boolean> {};
template <> struct FieldTraits<std::string> : HeldAs<std::string, FieldType::text> {};
template <> struct FieldTraits<std::filesystem::path> : HeldAs<std::filesystem::path, FieldType::path> {};
template <> struct FieldTraits<Vec2> : HeldAs<Vec2, FieldType::pair> {};
template <> struct FieldTraits<Vec3> : HeldAs<Vec3, FieldType::position> {};
template <> struct FieldTraits<Vec4> : HeldAs<Vec4, FieldType::vector> {};
template <> struct FieldTraits<Color> : HeldAs<Color, FieldType::color> {};
template <> struct FieldTraits<Rect> : HeldAs<Rect, FieldType::rect> {};
template <> struct FieldTraits<PixelRect> : HeldAs<PixelRect, FieldType::frame> {};
template <> struct FieldTraits<Slice> : HeldAs<Slice, FieldType::slice> {};
template <> struct FieldTraits<LayerRange> : HeldAs<LayerRange, FieldType::layer_range> {};
template <> struct FieldTraits<MaskEnd> : HeldAs<MaskEnd, FieldType::mask_end> {};
template <> struct FieldTraits<SortKey> : HeldAs<SortKey, FieldType::sort_key> {};
template <> struct FieldTraits<TextureId> : HeldAs<TextureId, FieldType::texture> {};
template <> struct FieldTraits<MaterialId> : HeldAs<MaterialId, FieldType::material> {};
template <> struct FieldTraits<Entity> : HeldAs<Entity, FieldType::entity> {};
template <> struct FieldTraits<std::vector<Vec2>> : HeldAs<std::vector<Vec2>, FieldType::points> {};
template <> struct FieldTraits<std::vector<Color>> : HeldAs<std::vector<Color>, FieldType::colors> {};
template <> struct FieldTraits<std::vector<std::uint32_t>> : HeldAs<std::vector<std::uint32_t>, FieldType::indices> {};
template <> struct FieldTraits<Font> : HeldAs<Font, FieldType::font> {};
template <> struct FieldTraits<std::vector<LayerRoute>> : HeldAs<std::vector<LayerRoute>, FieldType::layer_routes> {};
template <> struct FieldTraits<std::vector<Tween>> : HeldAs<std::vector<Tween>, FieldType::tweens> {};
template <> struct FieldTraits<std::vector<std::string>> : HeldAs<std::vector<std::string>, FieldType::texts> {};
// clang-format on

template <>
struct FieldTraits<Angle> {
    static constexpr FieldType type = FieldType::angle;
    static FieldValue wrap(Angle member) { return member.degrees(); }
    static Angle unwrap(const FieldValue& value) { return degrees(std::get<double>(value)); }
};

template <>
struct FieldTraits<Size> {
    static constexpr FieldType type = FieldType::size;
    static FieldValue wrap(Size member) { return member.vec(); }
    static Size unwrap(const FieldValue& value) {
        const Vec2 pair = std::get<Vec2>(value);
        return {static_cast<int>(pair.x), static_cast<int>(pair.y)};
    }
};

template <class M>
struct FieldTraits<std::optional<M>> {
    using Inner = M;
    static constexpr FieldType type = FieldTraits<M>::type;
    static FieldValue wrap(const std::optional<M>& member) {
        return member ? FieldTraits<M>::wrap(*member) : FieldValue();
    }
    static std::optional<M> unwrap(const FieldValue& value) {
        return value.index() == 0 ? std::optional<M>() : FieldTraits<M>::unwrap(value);
    }
};

template <class M>
struct FieldTraits<Optional<M>> : FieldTraits<std::optional<M>> {};

/// The numbers that a member of this type can hold.
template <class M>
constexpr FieldRange capacity() {
    if constexpr (requires { typename FieldTraits<M>::Inner; }) {
        return capacity<typename FieldTraits<M>::Inner>();
    } else if constexpr (std::is_same_v<M, Size>) {
        return capacity<int>();
    } else if constexpr (std::is_integral_v<M> || std::is_same_v<M, float>) {
        return {static_cast<double>(std::numeric_limits<M>::lowest()),
                static_cast<double>((std::numeric_limits<M>::max)())};
    } else {
        return {};
    }
}

/// A field with no `get` or `set` yet, whose range is what both `wanted` and `possible` allow.
Field describe(const char* name, const char* help, FieldType type, bool optional, FieldRange wanted,
               FieldRange possible, std::initializer_list<const char*> words);

} // namespace detail

/// The second half of a FieldOf for an std::int32_t that is a layer.
inline constexpr struct AsLayer {
} as_layer;

/// A Field made from a member of `T`. Its default is the member's in `T{}`.
template <class T>
struct FieldOf {
    template <class M>
    FieldOf(const char* name, M T::* member, const char* help, FieldRange range = {})
        : FieldOf(name, member, help, detail::FieldTraits<M>::type, range, {}) {
        static_assert(detail::FieldTraits<M>::type != FieldType::choice, "give the enum's words");
    }

    /// For an enum: the word for each of its values, in order.
    template <class M>
        requires(detail::FieldTraits<M>::type == FieldType::choice)
    FieldOf(const char* name, M T::* member, const char* help, std::initializer_list<const char*> words)
        : FieldOf(name, member, help, FieldType::choice, {}, words) {}

    FieldOf(const char* name, std::int32_t T::* member, const char* help, AsLayer /*unused*/)
        : FieldOf(name, member, help, FieldType::layer, {}, {}) {}

    Field field;

private:
    template <class M>
    FieldOf(const char* name, M T::* member, const char* help, FieldType type, FieldRange range,
            std::initializer_list<const char*> words)
        : field(detail::describe(
              name, help, type, requires { typename detail::FieldTraits<M>::Inner; }, range,
              detail::capacity<M>(), words)) {
        using Traits = detail::FieldTraits<M>;
        field.get = [member](const void* owner) {
            return Traits::wrap(static_cast<const T*>(owner)->*member);
        };
        field.set = [member](void* owner, const FieldValue& value) {
            static_cast<T*>(owner)->*member = Traits::unwrap(value);
        };
    }
};

} // namespace diorama

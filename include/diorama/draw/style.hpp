#pragma once

#include <diorama/core/color.hpp>
#include <diorama/core/optional.hpp>
#include <diorama/core/rect.hpp>
#include <diorama/draw/blend.hpp>
#include <diorama/draw/layers.hpp>

#include <cstdint>
#include <optional>

namespace diorama {

/// Which side of the mask that reaches it a draw keeps.
enum class Masked : std::uint8_t { none, inside, outside };

/// Replaces the key that a draw's layer would sort it by. Higher is in front.
struct SortKey {
    enum class Kind : std::uint8_t { none, number, y };

    Kind kind = Kind::none;
    double number = 0;

    constexpr SortKey() = default;
    constexpr SortKey(Number auto value) : kind(Kind::number), number(static_cast<double>(value)) {}

    /// Sorts as on a Sort::y layer.
    static constexpr SortKey y() {
        SortKey key;
        key.kind = Kind::y;
        return key;
    }

    friend constexpr bool operator==(SortKey, SortKey) = default;
};

/// What every draw has. A Sprite carries the same fields itself.
/// Draws sort by layer, then order, then the layer's key, then the sequence of the calls.
struct Style {
    Color color{}; ///< Multiplies colour and alpha.
    std::int32_t layer = layer::entities;
    std::int16_t order = 0;
    MaterialId material{};
    Vec4 custom{};                ///< Reaches the shader as dio_Custom, and never splits a batch.
    std::optional<Space> space{}; ///< The layer's by default.
    Vec2 parallax{1, 1};          ///< Multiplies the layer's.
    /// Lit only if the layer is too. By default it is, unless it is additive, multiplies or is in view space.
    std::optional<bool> lit{};
    Masked masked = Masked::none;
    Vec2 sort_offset{}; ///< Added to the world position for sorting.
    SortKey sort_key{};
    /// Nothing is drawn outside this: device pixels for a draw in screen space, else view units.
    Optional<Rect> clip_rect{};

    friend constexpr bool operator==(const Style&, const Style&) = default;
};

} // namespace diorama

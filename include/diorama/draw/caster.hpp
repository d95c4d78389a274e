#pragma once

#include <diorama/core/optional.hpp>
#include <diorama/core/transform.hpp>
#include <diorama/draw/sprite.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace diorama {

class Resources;

namespace internal::draw {
struct CasterSetData;
}

enum class CasterType : std::uint8_t {
    box,
    circle,
    polygon,
    sprite, ///< The texels of the sprite's frame whose alpha is at least a half.
};

/// A shape that stands on the ground, blocks light and paints nothing. It does not shadow what is inside it,
/// or block a light that is. One with no area casts nothing.
struct Caster {
    CasterType type = CasterType::box;
    /// Of a box, or a circle's diameters. By default the sprite's, or 100 by 100 with none.
    Optional<Vec2> size{};
    /// The fraction of the size that sits at the origin. By default the centre, or the sprite's with its
    /// size.
    Optional<Vec2> pivot{};
    std::vector<Vec2> points{};     ///< Of a polygon, which may be concave and may run either way round.
    std::optional<double> height{}; ///< In world units; endless by default. A low caster's shadow is short.
    /// What it takes its shape from, where it needs to. In a Scene, the entity's Sprite by default.
    std::optional<Sprite> sprite{};

    friend bool operator==(const Caster&, const Caster&) = default;
};

/// Throws the Error that a Frame would for this caster's own numbers.
void validate(const Caster& caster);

/// One member of a CasterSet.
struct PlacedCaster {
    Caster caster{};
    Affine place{};
};

/// Casters that do not change, kept with a spatial index so that a frame pays only for those near a light.
/// Copies share them. To change one, make a new set.
class CasterSet {
public:
    CasterSet() = default;
    CasterSet(const Resources& resources, std::span<const PlacedCaster> casters);

    /// Shapes that may have holes, such as TileLayer::outline() gives. Each loop is a closed line that
    /// crosses no other: around a shape it turns from +x toward +y, and around a hole the other way.
    explicit CasterSet(std::span<const std::vector<Vec2>> loops, std::optional<double> height = {});

    /// The straight edges of all its casters, with a circle's counted as one.
    [[nodiscard]] std::size_t edges() const;

private:
    friend class Frame;
    std::shared_ptr<const internal::draw::CasterSetData> data_;
};

} // namespace diorama

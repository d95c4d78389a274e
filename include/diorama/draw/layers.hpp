#pragma once

#include <diorama/core/vec.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace diorama {

/// The layers that have names from the start. A layer is any 32-bit integer; lower draws first.
namespace layer {
inline constexpr std::int32_t background = 0;
inline constexpr std::int32_t terrain = 100;
inline constexpr std::int32_t decals = 200;
inline constexpr std::int32_t entities = 300;
inline constexpr std::int32_t effects = 400;
inline constexpr std::int32_t overlay = 500;
inline constexpr std::int32_t debug = 1000;
} // namespace layer

enum class Space : std::uint8_t {
    world,  ///< Seen through the camera.
    view,   ///< View units from the visible view's top-left corner.
    screen, ///< Device pixels from the output's top-left corner; drawn after the other two.
};

/// What is in front, among draws of one layer and order. "Lower" is along world y, however the camera turns.
enum class Sort : std::uint8_t {
    z,         ///< Higher z.
    y,         ///< Lower.
    top_down,  ///< Higher z, then lower.
    isometric, ///< Higher x + y + z, with y measured downward.
    depth,     ///< At each pixel, what is nearer the camera; order only settles equal depths.
};

/// The settings of one layer.
struct Layer {
    bool visible = true;
    Space space = Space::world;
    std::optional<bool> lit{}; ///< By default, whether it is in world space and below layer::overlay.
    Vec2 parallax{1, 1};       ///< Multiplies each draw's own. 0 stays with the camera, 1 with the world.
    Vec2 parallax_origin{};    ///< The camera position at which parallax shifts nothing.
    Sort sort = Sort::z;

    friend constexpr bool operator==(const Layer&, const Layer&) = default;
};

/// The names and settings of layers. A layer that was never mentioned has the default settings.
class Layers {
public:
    struct Entry {
        std::int32_t index = 0;
        Layer settings{};
        friend bool operator==(const Entry&, const Entry&) = default;
    };

    struct Name {
        std::string name{};
        std::int32_t index = 0;
        friend bool operator==(const Name&, const Name&) = default;
    };

    /// Has the names in diorama::layer.
    Layers();

    /// Gives a layer a name, or points a name at another layer, and returns the layer's settings.
    Layer& define(std::string_view name, std::int32_t index);

    /// The layer of that name; ASCII case matters only between names that differ in nothing else.
    [[nodiscard]] std::optional<std::int32_t> find(std::string_view name) const;

    /// As find(), but an unknown name is an Error that lists the known ones.
    [[nodiscard]] std::int32_t index(std::string_view name) const;

    /// The name given to a layer last; empty when it has none.
    [[nodiscard]] std::string_view name(std::int32_t index) const;

    /// Settings to change. The reference lasts until another layer is first mentioned.
    Layer& operator[](std::int32_t index);
    Layer& operator[](std::string_view name) { return (*this)[index(name)]; }

    Layer operator[](std::int32_t index) const;
    Layer operator[](std::string_view name) const { return (*this)[index(name)]; }

    /// Every layer that has been named or set, lowest first.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

    /// Every name, in the order given.
    [[nodiscard]] std::span<const Name> names() const { return names_; }

    friend bool operator==(const Layers&, const Layers&) = default;

private:
    std::vector<Entry> entries_;
    std::vector<Name> names_;
    /// The hash of each name in any case, and its place in `names_`; sorted.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> hashes_;
};

} // namespace diorama

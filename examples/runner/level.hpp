#pragma once

#include <diorama/core/rect.hpp>
#include <diorama/draw/cell_layout.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace runner {

using namespace diorama;

/// A box that moves. Its position is the middle of its feet.
struct Body {
    Vec2 position;
    Vec2 size;
    Vec2 velocity;
    Vec2 before = position; ///< Where it was a step ago, for pictures between steps.
    bool grounded = false;

    [[nodiscard]] Rect box() const { return {position - size * Vec2(0.5, 1), size}; }
    [[nodiscard]] Vec2 at(double blend) const { return lerp(before, position, blend); }
};

/// The coast, as a letter for each cell:
///
///     # rock      = plank     % plank on a post     : cave     + gem in a cave     x crystal in a cave
///     @ hero      * gem       L lighthouse          C crab     W wasp              U urchin
///
/// Other letters are the props in scenery.cpp, or nothing.
class Level {
public:
    static constexpr int tile = 16;
    static constexpr double sea = 180; ///< The y of the water's surface.

    static constexpr std::string_view rock = "#";
    static constexpr std::string_view planks = "=%";
    static constexpr std::string_view cave = ":+x";

    /// Throws Error unless there is one hero and one lighthouse.
    explicit Level(const std::string& text);

    [[nodiscard]] Size size() const { return size_; }

    /// Whether a cell has one of these letters. The cells at the edges go on for ever.
    [[nodiscard]] bool has(Cell cell, std::string_view letters) const;
    [[nodiscard]] bool touches(const Rect& box, std::string_view letters) const;

    /// The middle of the floor of each cell that has one of these letters.
    [[nodiscard]] std::vector<Vec2> places(std::string_view letters) const;

    /// Moves a body by its velocity, less than a tile, and stops it at rock and on top of planks.
    void move(Body& body, double dt) const;

private:
    std::vector<std::string> rows_;
    Size size_;
};

} // namespace runner

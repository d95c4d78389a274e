#pragma once

#include <diorama/draw/style.hpp>
#include <diorama/draw/texture.hpp>

#include <cstdint>
#include <vector>

namespace diorama {

/// Triangles around an entity's position: the scene file's `mesh`. They are not antialiased.
struct SceneMesh {
    std::vector<Vec2> points{};
    /// One for each point, from 0 at the texture's top-left to 1. None stretches it over the points' box.
    std::vector<Vec2> uvs{};
    std::vector<Color> colors{};          ///< One for each point. None is white.
    std::vector<std::uint32_t> indices{}; ///< Three a triangle. None takes the points three at a time.
    TextureId texture{};                  ///< None is white.
    Style style{};

    friend bool operator==(const SceneMesh&, const SceneMesh&) = default;
};

} // namespace diorama

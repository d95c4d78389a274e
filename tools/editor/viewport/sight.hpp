#pragma once

#include "viewport/projector.hpp"

#include <diorama/scene/scene.hpp>

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace diorama::editor {

using Quad = std::array<Vec2, 4>;

/// Around a rectangle, from its corner of least x and y.
Quad corners_of(const Rect& rect);

/// The smallest upright rectangle around some points, and around `start` if there is one.
Rect box_around(std::span<const Vec2> points, const std::optional<Rect>& start = {});

/// Of its frame, in texels; of the sprite itself when it has no texture.
Vec2 texel_size(const Sprite& sprite, const Resources& resources);

/// In its entity's units.
Vec2 drawn_size(const Sprite& sprite, const Resources& resources);

/// Where a scene's entities are in one picture of it.
class Sight {
public:
    /// Returns false to stop.
    using Visit = std::function<bool(Entity entity, const Affine& world)>;

    Sight(const Scene& scene, const Viewport& viewport);

    /// For the world with no parallax.
    [[nodiscard]] const Projector& world() const { return world_; }

    /// With the space and the parallax that an entity is drawn in.
    [[nodiscard]] Projector projector(Entity entity) const;

    /// The pixel of an entity's position.
    [[nodiscard]] std::optional<Vec2> origin(Entity entity) const;

    /// The pixels at the corners of what an entity itself draws. None when that is nothing, or out of sight.
    [[nodiscard]] std::optional<Quad> outline(Entity entity, const Affine& world) const;
    [[nodiscard]] std::optional<Quad> outline(Entity entity) const;

    /// Visits an entity, or with none the whole scene, and its descendants, but not what is disabled.
    bool each_shown(Entity root, const Visit& visit) const;

    /// The entities that a box dragged between two pixels touches, but for those that it was begun on: a
    /// backdrop is not what is meant. One that draws nothing counts by its position, unless it has children.
    [[nodiscard]] std::vector<Entity> in_box(Vec2 from, Vec2 to) const;

    /// The world around what these and their descendants draw, or else around their positions.
    [[nodiscard]] std::optional<Rect> bounds(std::span<const Entity> entities) const;

private:
    struct Body;

    [[nodiscard]] Body body(Entity entity) const;
    [[nodiscard]] Projector projector(const Style& style) const;
    bool each_shown(Entity entity, const Affine& world, const Visit& visit) const;

    const Scene& scene_;
    Viewport viewport_;
    Projector world_;
};

} // namespace diorama::editor

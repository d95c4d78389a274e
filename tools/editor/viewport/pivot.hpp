#pragma once

#include "document/document.hpp"
#include "viewport/handles.hpp"

#include <string>
#include <vector>

namespace diorama::editor {

/// Moves a sprite's pivot while nothing moves in the picture: the entity goes to the new pivot, and its
/// children and its other outlines go back by as much. Each move starts from how things were at first.
class PivotMove {
public:
    /// The entity must have a sprite.
    PivotMove(const Document& document, Entity entity);

    /// The pivot that lies under a pixel. Within `slack` pixels of one of the nine presets, it is that one.
    [[nodiscard]] std::optional<Vec2> pivot_at(Vec2 pixel, const Projector& projector,
                                               const Snapping& snapping, double slack) const;

    void move_to(Document& document, Vec2 pivot) const;

private:
    /// A shape, a caster or a hit area on the same entity. It has points, or else a size and a pivot.
    struct Outline {
        std::string component;
        std::vector<Vec2> points;
        Vec2 size;
        Vec2 pivot;
    };

    Entity entity_;
    Transform transform_;
    Affine world_;
    Vec2 size_;
    Vec2 pivot_;
    std::vector<TransformDrag::Moved> children_;
    std::vector<Outline> outlines_;
};

} // namespace diorama::editor

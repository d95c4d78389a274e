#pragma once

#include "draw/light_records.hpp"
#include "plan/ground.hpp"

#include <span>
#include <vector>

namespace diorama::internal::plan {

/// One of a frame's casters, on the ground.
struct Blocker {
    const draw::CasterRecord* record;
    const draw::CasterList* list;
    std::size_t number; ///< Among all the frame's casters.
    Affine place;       ///< From its own coordinates.
    double height;

    /// Appends its edges, on the ground; of a large one, only those that may touch `area`. A circle gives a
    /// polygon around it that is at most `error` larger.
    void add_edges(const Corridor& area, double error, std::vector<draw::Segment>& edges) const;

    /// Whether a point of the ground is inside. `near` are its edges in an area that holds the point.
    [[nodiscard]] bool contains(Vec2 point, std::span<const draw::Segment> near) const;

    [[nodiscard]] draw::Bounds bounds() const;
};

/// Finds the casters of a frame that are in an area of the ground.
class Blockers {
public:
    void begin(const draw::Illumination& illumination, const Ground& ground);

    /// They are in an order that does not depend on the area, and last until the next call.
    std::span<const Blocker> find(const Corridor& area);

    /// All the frame's casters, wherever they are.
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] double tallest() const { return tallest_; }

private:
    void add(const draw::CasterList& list, const draw::BoxTree& tree, const Affine& place,
             std::size_t first_number, const Corridor& area);

    const draw::Illumination* illumination_ = nullptr;
    const Ground* ground_ = nullptr;
    std::size_t count_ = 0;
    double tallest_ = 0;
    draw::BoxTree loose_;
    std::vector<Blocker> found_;
};

} // namespace diorama::internal::plan

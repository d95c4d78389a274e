#pragma once

#include <diorama/draw/ribbon.hpp>

#include <vector>

namespace diorama {

class Frame;

/// Where a Trail's head has been, and when.
class TrailPath {
public:
    [[nodiscard]] bool empty() const { return marks_.empty(); }

private:
    friend struct Trail;

    struct Mark {
        Vec2 position;
        double time;
        bool joined; ///< To the mark before it.
    };

    std::vector<Mark> marks_; ///< Oldest first.
    bool open_ = false;       ///< The last mark is the head.
    bool loose_ = false;      ///< The last mark is too near the one before to stay, and moves with the head.
    double now_ = 0;
    mutable std::vector<RibbonPoint> points_; ///< Scratch, kept for its capacity.
};

/// A ribbon through the places where something has been, which stays put in the world. Width and colour go by
/// the time since the head was at each place.
struct Trail {
    double time = 0.5;       ///< Seconds that a place stays in it.
    double min_distance = 5; ///< World units between the places that it remembers.
    bool emitting = true;    ///< False lets it fade where it is. It starts afresh when this is set again.
    double start_width = 20; ///< At the head, in world units.
    double end_width = 0;    ///< At a place that is `time` old.
    Color start_color{};
    Color end_color{1, 1, 1, 0};
    TextureId texture{}; ///< Stretched along it, with u from 0 at the head to 1 at the tail.
    Style style{};
    TrailPath path{}; ///< It is not saved.

    /// Says where the head is at a moment, in seconds by any clock. An earlier moment than the last clears
    /// it.
    void follow(Vec2 head, double now);

    /// Draws it as it is at a moment, which may be up to a step before the last follow(), or any time after.
    /// It sorts by the head, and lies at the head's z.
    void draw(Frame& frame, Vec3 head, double now) const;

    /// Forgets every place, as a teleport needs.
    void clear();

    /// Seconds from the last follow() until it has faded away, if the head stays where it is.
    [[nodiscard]] double time_left() const;
};

} // namespace diorama

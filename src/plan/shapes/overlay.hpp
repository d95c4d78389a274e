#pragma once

#include "plan/shapes/cells.hpp"

namespace diorama::internal::plan {

/// Paints a fill and a stroke whose rings may cross themselves and each other. It finds what is on either
/// side of each piece of each edge, so that a part which is covered many times is painted once.
class Overlay {
public:
    /// The roles of the rings. A fill's inside goes by the even-odd rule, and a stroke's by the non-zero one.
    enum Role : std::uint8_t { fill, stroke };

    /// What is painted where there is neither, only the fill, only the stroke, and both.
    using Inks = std::array<Channels, 4>;

    void begin(const Tracer& tracer, const Inks& inks);

    /// Adds the rows of the cells' window. Windows must come from the top down.
    void paint(Cells& cells);

private:
    /// How many times the rings wind around a point.
    struct Winding {
        int fill = 0;
        int stroke = 0;

        void operator+=(Winding other) {
            fill += other.fill;
            stroke += other.stroke;
        }
        [[nodiscard]] int ink() const { return (fill & 1) + (stroke != 0 ? 2 : 0); }
    };

    struct Edge {
        Vec2 upper;
        Vec2 lower;
        double slope; ///< Of x, by y.
        Winding step; ///< What crossing it from the left adds.
        std::size_t sequence;

        [[nodiscard]] double x_at(double y) const {
            return std::max(0.0, upper.x + (std::clamp(y, upper.y, lower.y) - upper.y) * slope);
        }
    };

    /// The part of an edge in one row, or in a band of one.
    struct Piece {
        const Edge* edge;
        double first; ///< In a row, its least and its greatest x. In a band, x at the top and the bottom.
        double second;
    };

    void paint_row(int y);
    void paint_knot(std::span<const Piece> knot, Winding& winding);
    Winding paint_band(std::span<const Piece> knot, double top, double bottom, Winding winding);
    void cross(const Piece& piece, double height, Winding& winding);

    Inks inks_{};
    Cells* cells_ = nullptr;
    int row_ = 0;
    double thinnest_ = 0;     ///< The least height of a band in this knot.
    std::vector<Edge> edges_; ///< By their upper ends.
    std::size_t next_edge_ = 0;
    std::vector<Piece> in_row_;
    std::vector<Piece> in_band_;
    std::vector<double> levels_;
};

} // namespace diorama::internal::plan

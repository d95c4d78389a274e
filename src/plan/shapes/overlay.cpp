#include "plan/shapes/overlay.hpp"

#include <algorithm>
#include <tuple>

// Rows are independent of each other. In one, edges whose stretches of x overlap make a knot, and between
// knots the winding is the same from the row's top to its bottom. Most knots are a single edge. Any other is
// cut into bands in which no edge starts, ends or crosses another.
namespace diorama::internal::plan {
namespace {

/// Edges that are out of order by less than this many pixels do not count as crossing.
constexpr double apart = 1.0 / 1024;

} // namespace

void Overlay::begin(const Tracer& tracer, const Inks& inks) {
    inks_ = inks;
    edges_.clear();
    in_row_.clear();
    next_edge_ = 0;
    for (const Ring& ring : tracer.rings()) {
        const std::span<const Vec2> points = tracer.points(ring);
        Vec2 last = points.back();
        for (const Vec2 point : points) {
            const Vec2 previous = std::exchange(last, point);
            if (previous == point) {
                continue;
            }
            // A level edge changes no winding, but it ties a knot between those at its ends.
            const int turn = point.y > previous.y ? 1 : point.y < previous.y ? -1 : 0;
            const Vec2 along = point - previous;
            edges_.push_back({turn > 0 ? previous : point, turn > 0 ? point : previous,
                              turn == 0 ? 0 : along.x / along.y,
                              ring.role == fill ? Winding{turn, 0} : Winding{0, turn}, edges_.size()});
        }
    }
    std::ranges::sort(edges_, {}, [](const Edge& edge) { return std::pair(edge.upper.y, edge.sequence); });
}

void Overlay::paint(Cells& cells) {
    cells_ = &cells;
    for (int y = cells.window().y; y < cells.window().bottom(); ++y) {
        paint_row(y);
    }
}

void Overlay::paint_row(int y) {
    row_ = y;
    for (; next_edge_ < edges_.size() && edges_[next_edge_].upper.y < y + 1; ++next_edge_) {
        in_row_.push_back({&edges_[next_edge_], 0, 0});
    }
    std::erase_if(in_row_, [y](const Piece& piece) { return piece.edge->lower.y <= y; });
    for (Piece& piece : in_row_) {
        const Edge& edge = *piece.edge;
        const double from = edge.x_at(y);
        const double to = edge.lower.y <= y + 1 ? edge.lower.x : edge.x_at(y + 1);
        piece = {&edge, std::min(from, to), std::max(from, to)};
    }
    const auto by_left = [](const Piece& piece) { return std::pair(piece.first, piece.edge); };
    if (!std::ranges::is_sorted(in_row_, {}, by_left)) {
        std::ranges::sort(in_row_, {}, by_left);
    }

    Winding winding;
    for (std::size_t first = 0, end = 0;
         first < in_row_.size() && in_row_[first].first < cells_->window().right(); first = end) {
        double reach = in_row_[first].second;
        for (end = first + 1; end < in_row_.size() && in_row_[end].first <= reach; ++end) {
            reach = std::max(reach, in_row_[end].second);
        }
        if (const Edge& edge = *in_row_[first].edge;
            end == first + 1 && edge.upper.y <= y && edge.lower.y >= y + 1) {
            cross(in_row_[first], 1, winding);
        } else {
            paint_knot(std::span(in_row_).subspan(first, end - first), winding);
        }
    }
}

void Overlay::paint_knot(std::span<const Piece> knot, Winding& winding) {
    const double top = row_;
    const double bottom = row_ + 1;
    levels_.clear();
    double heights = 0;
    for (const Piece& piece : knot) {
        for (const double y : {piece.edge->upper.y, piece.edge->lower.y}) {
            if (y > top && y < bottom) {
                levels_.push_back(y);
            }
        }
        heights += std::min(piece.edge->lower.y, bottom) - std::max(piece.edge->upper.y, top);
    }
    std::ranges::sort(levels_);

    // A scribble can cross itself as often as the square of its edges, so a large knot gets coarser bands.
    const auto count = static_cast<double>(knot.size());
    thinnest_ = std::min(count * count / (16 * fine_steps), std::max(1.0 / 256, heights / (16 * count)));
    double done = top;
    for (const double level : levels_) {
        if (level - done >= thinnest_) {
            paint_band(knot, std::exchange(done, level), level, winding);
        }
    }
    winding = paint_band(knot, done, bottom, winding);
}

Overlay::Winding Overlay::paint_band(std::span<const Piece> knot, double top, double bottom,
                                     Winding winding) {
    const double middle = (top + bottom) / 2;
    in_band_.clear();
    for (const Piece& piece : knot) {
        if (const Edge& edge = *piece.edge; edge.upper.y <= middle && middle < edge.lower.y) {
            in_band_.push_back({&edge, edge.x_at(top), edge.x_at(bottom)});
        }
    }
    std::ranges::sort(in_band_, {},
                      [](const Piece& piece) { return std::pair(piece.first + piece.second, piece.edge); });
    for (std::size_t i = 1; i < in_band_.size() && bottom - top >= 2 * thinnest_; ++i) {
        const double at_top = in_band_[i].first - in_band_[i - 1].first;
        const double at_bottom = in_band_[i].second - in_band_[i - 1].second;
        if (std::min(at_top, at_bottom) > -apart) {
            continue;
        }
        const double crossing = top + (bottom - top) * (at_top / (at_top - at_bottom));
        const double level = on_fine_grid(std::min(std::max(crossing, top + thinnest_), bottom - thinnest_));
        if (level > top && level < bottom) {
            paint_band(knot, top, level, winding);
            return paint_band(knot, level, bottom, winding);
        }
    }
    for (const Piece& piece : in_band_) {
        cross(piece, bottom - top, winding);
    }
    return winding;
}

inline void Overlay::cross(const Piece& piece, double height, Winding& winding) {
    const int before = winding.ink();
    winding += piece.edge->step;
    if (const int after = winding.ink(); after != before) {
        cells_->add_edge(row_, piece.first, piece.second, height, inks_[after] - inks_[before]);
    }
}

} // namespace diorama::internal::plan

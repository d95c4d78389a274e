#include "draw/contour.hpp"

#include <algorithm>
#include <utility>

namespace diorama::internal::draw {
namespace {

/// Calls visit(index) for each run of row y that shares a column with `run`, from the left.
template <class Visit>
void for_each_beside(const std::vector<CellRun>& runs, const CellRun& run, int y, Visit visit) {
    auto other = std::ranges::partition_point(
        runs, [&](const CellRun& each) { return std::pair(each.y, each.right) <= std::pair(y, run.left); });
    for (; other != runs.end() && other->y == y && other->left < run.right; ++other) {
        visit(static_cast<std::size_t>(other - runs.begin()));
    }
}

} // namespace

Contour::Contour(std::vector<Segment> around) : edges(std::move(around)) {
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
        Bounds box;
        box.add(edges[i].from);
        box.add(edges[i].to);
        tree.add(i, box);
    }
    tree.build();
}

bool Contour::contains(Vec2 point) const {
    bool inside = false;
    tree.search(Bounds{{-Bounds::endless, point.y}, point},
                [&](std::uint32_t i) { inside = inside != edges[i].lies_left_of(point); });
    return inside;
}

std::vector<Segment> trace_cells(const std::vector<CellRun>& runs) {
    std::vector<Segment> edges;
    std::vector<std::pair<std::size_t, std::size_t>> sides(runs.size()); // Each run's left and right edges.
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const CellRun& run = runs[i];
        const auto add_uncovered = [&](int row, auto make) {
            int from = run.left;
            for_each_beside(runs, run, row, [&](std::size_t other) {
                if (runs[other].left > from) {
                    edges.push_back(make(from, runs[other].left));
                }
                from = runs[other].right;
            });
            if (from < run.right) {
                edges.push_back(make(from, run.right));
            }
        };
        add_uncovered(run.y - 1, [&](int a, int b) { return Segment{{b, run.y}, {a, run.y}}; });
        add_uncovered(run.y + 1, [&](int a, int b) { return Segment{{a, run.y + 1}, {b, run.y + 1}}; });

        const auto side = [&](int CellRun::* end, auto which, const Segment& fresh) {
            std::size_t edge = edges.size();
            for_each_beside(runs, run, run.y - 1, [&](std::size_t above) {
                edge = runs[above].*end == run.*end ? sides[above].*which : edge;
            });
            if (edge == edges.size()) {
                edges.push_back(fresh);
            }
            return sides[i].*which = edge;
        };
        using Sides = decltype(sides)::value_type;
        const std::size_t left = side(&CellRun::left, &Sides::first, {{run.left, run.y}, {run.left, 0}});
        const std::size_t right = side(&CellRun::right, &Sides::second, {{run.right, 0}, {run.right, run.y}});
        edges[left].to.y = edges[right].from.y = run.y + 1;
    }
    return edges;
}

} // namespace diorama::internal::draw

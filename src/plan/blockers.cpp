#include "plan/blockers.hpp"

#include <cmath>

namespace diorama::internal::plan {
namespace {

using draw::Segment;
using Form = draw::CasterRecord::Form;

constexpr draw::Bounds unit_square{{0, 0}, {1, 1}};
constexpr std::size_t most_circle_sides = 512;

/// Calls visit(edge) for a polygon around the disc in the unit square.
template <class Visit>
void for_each_circle_edge(double radius, double error, Visit visit) {
    static const auto directions = [] {
        std::array<Vec2, most_circle_sides> all;
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i] = degrees(360.0 * static_cast<double>(i) / most_circle_sides).direction();
        }
        return all;
    }();
    // Corners stand out by 1 / cos(half the angle between them).
    std::size_t step = most_circle_sides / 8;
    while (step > 2 && radius / directions[step / 2].x - radius > error) {
        step /= 2;
    }
    const auto corner = [reach = 0.5 / directions[step / 2].x](std::size_t i) {
        return Vec2(0.5, 0.5) + directions[i % most_circle_sides] * reach;
    };
    for (std::size_t i = step / 2; i < most_circle_sides; i += step) {
        visit(Segment{corner(i + step), corner(i)});
    }
}

} // namespace

void Blocker::add_edges(const Corridor& area, double error, std::vector<Segment>& edges) const {
    const auto add = [&, mirrored = cross(place.x_axis, place.y_axis) < 0](const Segment& edge) {
        const Vec2 from = place.apply(edge.from).xy();
        const Vec2 to = place.apply(edge.to).xy();
        edges.push_back(mirrored ? Segment{to, from} : Segment{from, to});
    };
    if (record->contour) {
        record->contour->tree.search(area.before(place),
                                     [&](std::uint32_t i) { add(record->contour->edges[i]); });
    } else if (record->form == Form::disc) {
        for_each_circle_edge(std::max(length(place.x_axis), length(place.y_axis)) / 2, error, add);
    } else if (record->form == Form::polygon) {
        std::ranges::for_each(std::span(list->edges).subspan(record->first_edge, record->edge_count), add);
    } else {
        static constexpr std::array<Segment, 4> sides{
            {{{0, 0}, {0, 1}}, {{0, 1}, {1, 1}}, {{1, 1}, {1, 0}}, {{1, 0}, {0, 0}}}};
        std::ranges::for_each(sides, add);
    }
}

bool Blocker::contains(Vec2 point, std::span<const Segment> near) const {
    if (record->contour) {
        const auto back = place.inverse();
        return back && record->contour->contains(back->apply(point).xy());
    }
    return std::ranges::count_if(near, [&](const Segment& edge) { return edge.lies_left_of(point); }) % 2 ==
           1;
}

draw::Bounds Blocker::bounds() const {
    draw::Bounds own = record->contour ? record->contour->tree.bounds() : unit_square;
    if (record->form == Form::polygon) {
        own = {};
        for (const Segment& edge : std::span(list->edges).subspan(record->first_edge, record->edge_count)) {
            own.add(edge.from);
        }
    }
    return own.through(place);
}

void Blockers::begin(const draw::Illumination& illumination, const Ground& ground) {
    illumination_ = &illumination;
    ground_ = &ground;
    loose_.clear();
    count_ = 0;
    tallest_ = 0;
    for (const draw::CasterRecord& caster : illumination.loose.casters) {
        loose_.add(static_cast<std::uint32_t>(count_++), caster.bounds);
        tallest_ = std::max(tallest_, caster.height * ground.unit);
    }
    loose_.build();
    for (const draw::CasterSetDraw& draw : illumination.sets) {
        count_ += draw.set->list.casters.size();
        tallest_ = std::max(tallest_, draw.set->tallest * ground.unit);
    }
}

std::span<const Blocker> Blockers::find(const Corridor& area) {
    found_.clear();
    add(illumination_->loose, loose_, {}, 0, area);
    std::size_t number = illumination_->loose.casters.size();
    for (const auto& [place, set] : illumination_->sets) {
        add(set->list, set->tree, place, number, area);
        number += set->list.casters.size();
    }
    return found_;
}

void Blockers::add(const draw::CasterList& list, const draw::BoxTree& tree, const Affine& place,
                   std::size_t first_number, const Corridor& area) {
    tree.search(area.before(ground_->from(place)), [&](std::uint32_t i) {
        const draw::CasterRecord& record = list.casters[i];
        Affine own = ground_->from(place * record.place);
        if (record.form == Form::picture && ground_->y_up) {
            own = own * Affine({1, 0}, {0, -1}, {0, 1});
        }
        found_.push_back({&record, &list, first_number + i, own, record.height * ground_->unit});
    });
}

} // namespace diorama::internal::plan

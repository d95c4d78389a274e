#include <diorama/content/trail.hpp>

#include "draw/checks.hpp"

#include <diorama/draw/frame.hpp>

#include <algorithm>
#include <utility>

namespace diorama {

using namespace internal;

namespace {

/// A head that stays in one place for this many seconds has stopped. One that moves in shorter jerks, as it
/// does on a pixel grid, has not.
constexpr double shortest_rest = 0.1;

void validate(const Trail& trail, Vec3 head, double now) {
    draw::require_not_negative("the trail's time", {trail.time});
    draw::require_not_negative("the trail's min_distance", {trail.min_distance});
    draw::require_not_negative("the trail's widths", {trail.start_width, trail.end_width});
    draw::require_finite("the trail's head", head);
    draw::require_finite("the moment", {now});
}

RibbonPoint point_of(const Trail& trail, Vec2 position, double age) {
    const double spent = std::clamp(age / trail.time, 0.0, 1.0);
    const auto mix = [spent](double start, double end) { return start * (1 - spent) + end * spent; };
    const Color& start = trail.start_color;
    const Color& end = trail.end_color;
    return {position,
            mix(trail.start_width, trail.end_width),
            {mix(start.r, end.r), mix(start.g, end.g), mix(start.b, end.b), mix(start.a, end.a)}};
}

/// Makes u the share of the whole length.
void stretch_texture(std::span<RibbonPoint> points) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        points[i].u = points[i - 1].u + length(points[i].position - points[i - 1].position);
    }
    for (RibbonPoint& point : points) {
        point.u = points.back().u > 0 ? point.u / points.back().u : 0;
    }
}

} // namespace

void Trail::follow(Vec2 head, double now) {
    validate(*this, head, now);
    if (now < path.now_) {
        clear();
    }
    const double before = std::exchange(path.now_, now);
    std::vector<TrailPath::Mark>& marks = path.marks_;
    // The tail lies between the newest mark that has expired and the next, and may be drawn a step back.
    const auto alive = std::ranges::upper_bound(marks, before - time, {}, &TrailPath::Mark::time);
    if (alive - marks.begin() > 1) {
        marks.erase(marks.begin(), alive - 1);
    }

    const bool open = std::exchange(path.open_, emitting);
    if (!emitting || (open && head == marks.back().position)) {
        return;
    }
    if (open && before - marks.back().time >= shortest_rest) {
        // It sets off anew from where it stopped.
        marks.push_back({marks.back().position, before, true});
    } else if (open && path.loose_ && marks.size() > 1) {
        marks.pop_back();
    }
    path.loose_ = open && length(head - marks.back().position) < min_distance;
    marks.push_back({head, now, open});
}

void Trail::draw(Frame& frame, Vec3 head, double now) const {
    validate(*this, head, now);
    const std::vector<TrailPath::Mark>& marks = path.marks_;
    std::vector<RibbonPoint>& points = path.points_;
    const auto finish = [&] {
        stretch_texture(points);
        frame.draw_ribbon({points, texture, style}, Affine({1, 0}, {0, 1}, head));
        points.clear();
    };
    points.clear();
    auto mark = std::make_reverse_iterator(std::ranges::upper_bound(marks, now, {}, &TrailPath::Mark::time));
    if (mark == marks.rend() || time == 0) {
        return;
    }

    // From the head to the tail. `newer` is the mark before this one on the way, if they are joined.
    std::optional<TrailPath::Mark> newer;
    if (mark == marks.rbegin() ? path.open_ && emitting : std::prev(mark)->joined) {
        if (head.xy() != mark->position) {
            newer = {head.xy(), now, true};
            points.push_back(point_of(*this, {}, 0));
        }
    }
    for (; mark != marks.rend() && now - mark->time < time; ++mark) {
        points.push_back(point_of(*this, mark->position - head.xy(), now - mark->time));
        newer = mark->joined ? std::optional(*mark) : std::nullopt;
        if (!newer) {
            finish();
        }
    }
    if (newer && mark != marks.rend()) {
        const double share = (newer->time - (now - time)) / (newer->time - mark->time);
        const Vec2 tail = (newer->position - head.xy()) + (mark->position - newer->position) * share;
        points.push_back(point_of(*this, tail, time));
    }
    finish();
}

void Trail::clear() {
    path.marks_.clear();
    path.open_ = false;
}

double Trail::time_left() const {
    return path.marks_.empty() ? 0 : std::max(0.0, path.marks_.back().time + time - path.now_);
}

} // namespace diorama

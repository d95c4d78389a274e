#include "draw/lens.hpp"

#include "draw/coverage.hpp"

#include <array>
#include <cmath>
#include <cstddef>

namespace diorama::internal::draw {

namespace {

constexpr double default_orthographic_far = 1000;
constexpr double default_perspective_far = 10000;

double dot(Vec3 row, Vec2 point, double z) {
    return row.x * point.x + row.y * point.y + row.z * z;
}

/// A convex polygon that starts as a square and is cut by up to six lines.
class Convex {
public:
    explicit Convex(double reach)
        : points_{{{-reach, -reach}, {reach, -reach}, {reach, reach}, {-reach, reach}}} {}

    /// Keeps the points where dot(normal, point) + offset is 0 or more.
    void keep(Vec2 normal, double offset) {
        const Convex whole = *this;
        count_ = 0;
        for (std::size_t i = 0; i < whole.count_ && count_ + 2 <= points_.size(); ++i) {
            const Vec2 from = whole.points_[i];
            const Vec2 to = whole.points_[(i + 1) % whole.count_];
            const double a = dot(normal, from) + offset;
            const double b = dot(normal, to) + offset;
            if (a >= 0) {
                points_[count_++] = from;
            }
            if ((a >= 0) != (b >= 0)) {
                points_[count_++] = from + (to - from) * (a / (a - b));
            }
        }
    }

    [[nodiscard]] Bounds bounds(Vec2 shift) const {
        Bounds result;
        for (std::size_t i = 0; i < count_; ++i) {
            result.add(points_[i] + shift);
        }
        return result;
    }

private:
    std::array<Vec2, 12> points_;
    std::size_t count_ = 4;
};

} // namespace

Lens::Lens(const Viewport& viewport) {
    const double down = viewport.view_.y_up ? -1 : 1;
    const Vec2 design_centre = viewport.design_corner_ + viewport.design_size_ / 2;
    const Camera camera = viewport.camera_.value_or(Camera{.position = viewport.design_size_ / 2});
    // The design rectangle starts on a whole pixel, which may move its centre off the view's by half of one.
    const Vec2 centre = design_centre + (camera.viewport.center() - Vec2(0.5, 0.5)) * viewport.view_size_;

    origin = {std::round(camera.position.x), std::round(camera.position.y)};
    const Vec2 turn = camera.rotation.direction() * camera.zoom;
    x = turn;
    y = Vec2(-turn.y, turn.x) * down;
    const Vec2 offset(dot(x, origin - camera.position, 0), dot(y, origin - camera.position, 0));

    if (camera.projection == Projection::perspective) {
        tilt(camera, offset, centre, camera.viewport.height * viewport.view_size_.y);
        upright.y *= down;
        return;
    }
    constant = {centre + offset, 1};
    if (viewport.camera_) {
        far = camera.far_plane.value_or(default_orthographic_far);
    }
    if (camera.pixel_snap || viewport.view_.pixel_art) {
        snap(viewport);
    }
}

void Lens::tilt(const Camera& camera, Vec2 offset, Vec2 centre, double height) {
    perspective = true;
    near = camera.near_plane;
    far = camera.far_plane.value_or(default_perspective_far);
    const Vec2 half_fov = (camera.fov * 0.5).direction();
    const double focal = height / 2 * half_fov.x / half_fov.y; // The camera's distance in view units.
    const double distance = focal / camera.zoom;
    const Vec2 yaw = camera.yaw.direction();
    const Vec2 pitch = camera.pitch.direction();

    // Takes an offset from the point looked at, in view units, to (x, y, w).
    const auto look = [&](double across, double along, double up) {
        const double toward = across * yaw.y + up * yaw.x;
        const double depth = -(along * pitch.y + toward * pitch.x) / camera.zoom;
        const Vec2 side(across * yaw.x - up * yaw.y, along * pitch.x - toward * pitch.y);
        return Vec3(side * distance + centre * depth, depth);
    };
    const Vec3 by_x = look(x.x, y.x, 0);
    const Vec3 by_y = look(x.y, y.y, 0);
    const Vec3 by_z = look(0, 0, camera.zoom);
    x = {by_x.x, by_y.x, by_z.x};
    y = {by_x.y, by_y.y, by_z.y};
    w = {by_x.z, by_y.z, by_z.z};
    constant = look(offset.x, offset.y, 0) + Vec3(centre * distance, distance);
    eye_z = distance * pitch.x * yaw.x;
    upright = {focal, focal};
}

void Lens::snap(const Viewport& viewport) {
    const double scale = viewport.scale_;
    const auto snap_axis = [&](double& offset, double origin_seen_at, double& axis_glide) {
        // Where the world's own origin is seen decides where its grid lies. Only the fraction of the large
        // term matters, and taking that first keeps the sum small.
        if (viewport.view_.pixel_art) {
            const double start = offset - (origin_seen_at - std::round(origin_seen_at));
            const double fraction = start - std::floor(start + 1.0 / 4096);
            axis_glide = first_pixel(fraction * scale) / scale;
            offset += axis_glide - fraction;
        } else {
            const double start =
                offset * scale - (origin_seen_at * scale - std::round(origin_seen_at * scale));
            offset += (first_pixel(start) - start) / scale;
        }
    };
    snap_axis(constant.x, dot(x, origin, 0), glide.x);
    snap_axis(constant.y, dot(y, origin, 0), glide.y);
}

Vec3 Lens::project(Vec3 point) const {
    const Vec2 d = point.xy() - origin;
    return Vec3(dot(x, d, point.z), dot(y, d, point.z), dot(w, d, point.z)) + constant;
}

std::optional<Vec2> Lens::unproject(Vec2 view_point, double z) const {
    // Solves (x - view.x w) . d = 0 and (y - view.y w) . d = 0 at that height.
    const Vec3 at_origin = project({origin, z});
    const Vec2 first = x.xy() - w.xy() * view_point.x;
    const Vec2 second = y.xy() - w.xy() * view_point.y;
    const Vec2 wanted = view_point * at_origin.z - at_origin.xy();
    const Vec2 d = Vec2(wanted.x * second.y - wanted.y * first.y, first.x * wanted.y - second.x * wanted.x) /
                   cross(first, second);
    const double depth = dot(w, d, z) + constant.z;
    return depth > 0 && std::isfinite(depth) ? std::optional(origin + d) : std::nullopt;
}

Bounds Lens::seen(const Rect& part, double z) const {
    if (!perspective) {
        const auto back = Affine({x.x, y.x}, {x.y, y.y}, constant.xy()).inverse();
        return back ? Bounds::of(part).through(Affine({1, 0}, {0, 1}, origin) * *back) : Bounds::everything();
    }
    const Vec3 at_origin = project({origin, z});
    const double spread =
        (length(part.min()) + length(part.max()) + length(constant.xy()) / constant.z) / upright.x;
    Convex area(2 * (far * (1 + spread) + constant.z + 1));
    area.keep(w.xy(), at_origin.z - near);
    area.keep(-w.xy(), far - at_origin.z);
    area.keep(x.xy() - w.xy() * part.x, at_origin.x - at_origin.z * part.x);
    area.keep(y.xy() - w.xy() * part.y, at_origin.y - at_origin.z * part.y);
    area.keep(w.xy() * part.max().x - x.xy(), at_origin.z * part.max().x - at_origin.x);
    area.keep(w.xy() * part.max().y - y.xy(), at_origin.z * part.max().y - at_origin.y);
    return area.bounds(origin);
}

} // namespace diorama::internal::draw

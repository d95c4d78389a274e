#include <diorama/core/transform.hpp>

#include <cmath>

namespace diorama {

Affine::Affine(const Transform& transform) : position(transform.position) {
    const Vec2 turn = transform.rotation.direction();
    x_axis = turn * transform.scale.x;
    y_axis = Vec2(-turn.y, turn.x) * transform.scale.y;
}

std::optional<Affine> Affine::inverse() const {
    const double area = cross(x_axis, y_axis);
    if (!std::isnormal(area)) {
        return std::nullopt;
    }
    Affine result(Vec2(y_axis.y, -x_axis.y) / area, Vec2(-y_axis.x, x_axis.x) / area, {});
    result.position = {-result.apply_offset(position.xy()), -position.z};
    return result;
}

} // namespace diorama

#include <diorama/core/vec.hpp>

#include <cmath>

namespace diorama {

double length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

Vec2 normalized(Vec2 v) {
    const double size = length(v);
    return size == 0 ? Vec2() : v / size;
}

} // namespace diorama

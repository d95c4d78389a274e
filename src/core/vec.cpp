#include <diorama/core/vec.hpp>

#include <cmath>

namespace diorama {

double length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

} // namespace diorama

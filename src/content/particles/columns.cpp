#include "content/particles/columns.hpp"

#include <algorithm>

namespace diorama::internal::content {

template <class Visit>
void Columns::each_array(Visit visit) {
    for (auto* array : {&origin_x, &origin_y, &born}) {
        visit(*array);
    }
    for (auto* array : {&x, &y, &velocity_x, &velocity_y, &lifetime, &axis_x, &axis_y, &spin, &luck}) {
        visit(*array);
    }
}

void Columns::make_room(std::size_t wanted) {
    if (wanted > luck.size()) {
        each_array([&](auto& array) { array.resize((wanted + group - 1) / group * group); });
    }
}

void Columns::remove(std::span<const std::uint32_t> dead) {
    if (dead.empty()) {
        return;
    }
    each_array([&](auto& array) {
        auto* out = array.data() + dead.front();
        for (std::size_t i = 0; i < dead.size(); ++i) {
            const std::size_t end = i + 1 < dead.size() ? dead[i + 1] : count;
            out = std::copy(array.data() + dead[i] + 1, array.data() + end, out);
        }
    });
    count -= dead.size();
}

} // namespace diorama::internal::content

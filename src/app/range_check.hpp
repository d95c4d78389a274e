#pragma once

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <string_view>

namespace diorama::internal::app {

inline void require_within(std::string_view name, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
        throw Error(fmt::format("{} is {}; it must be from {} to {}", name, value, least, most));
    }
}

} // namespace diorama::internal::app

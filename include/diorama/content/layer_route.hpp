#pragma once

#include <diorama/draw/layers.hpp>

#include <cstdint>
#include <string>

namespace diorama {

/// Sends the map layers of one name, or those in a group of that name, to a layer of the frame.
struct LayerRoute {
    std::string name{};
    std::int32_t layer = layer::entities;

    friend bool operator==(const LayerRoute&, const LayerRoute&) = default;
};

} // namespace diorama

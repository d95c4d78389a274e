#pragma once

#include <diorama/draw/caster.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace diorama {

class Frame;
class TileMap;

/// Makes the filled cells of some of a map's layers cast shadows, whether or not the layers are visible.
/// Cells that share a side merge into one caster. It keeps each layer's until that layer is edited.
class MapCasters {
public:
    /// Throws Error for a name that the map does not have. A group stands for all the layers in it.
    void add(Frame& frame, const TileMap& map, std::span<const std::string> layers, const Affine& place = {},
             std::optional<double> height = {});

private:
    struct Kept {
        std::size_t layer = 0;
        std::optional<std::uint64_t> revision;
        CasterSet casters;
    };

    std::vector<std::string> names_;
    std::vector<std::string> map_names_; ///< Of the map's layers, when `names_` were looked up.
    std::optional<double> height_;
    std::vector<Kept> kept_;
};

} // namespace diorama

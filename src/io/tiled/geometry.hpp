#pragma once

#include "io/tiled/element.hpp"

#include <diorama/content/tile_layer.hpp>

#include <limits>

namespace diorama::internal::io::tiled {

/// The "width" and "height" of a map, a layer or a chunk.
Size size_in_cells(const Element& element, std::optional<int> width = {}, std::optional<int> height = {});

/// Where a <map> puts its cells and objects, and how large a picture Tiled makes of it.
class Geometry {
public:
    explicit Geometry(const Element& map);

    [[nodiscard]] const TileLayerOptions& options() const { return options_; }

    /// From the coordinates that Tiled keeps objects in to those that are seen.
    [[nodiscard]] const Affine& ground() const { return ground_; }

    /// Tells an infinite map that a row has tiles in these two columns, and none beyond them.
    void use(int row, int left, int right);

    /// A finite map's cells, or the chunks of 16 x 16 that an infinite one has tiles in.
    [[nodiscard]] PixelRect cells() const;

    /// The picture of those cells.
    [[nodiscard]] Rect bounds() const;

private:
    struct Range {
        int low = std::numeric_limits<int>::max();
        int high = std::numeric_limits<int>::min();
    };

    void read_staggered(const Element& map);
    [[nodiscard]] Rect isometric_bounds() const;

    TileLayerOptions options_;
    Affine ground_;
    Range columns_;
    Range rows_;
    Range differences_; ///< Of column and row.
};

} // namespace diorama::internal::io::tiled

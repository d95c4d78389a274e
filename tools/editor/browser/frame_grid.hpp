#pragma once

#include <diorama/core/rect.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::editor {

/// A texture cut into cells, as an Animation cuts it. With cells of one texel it gives any rectangle.
struct FrameGrid {
    Size texture;
    Size cell{1, 1};
    int margin = 0;
    int spacing = 0;

    /// The columns and rows that fit whole.
    [[nodiscard]] Size count() const {
        const auto fit = [&](int room, int side) {
            return std::max((room - margin + spacing) / (side + spacing), 0);
        };
        return {fit(texture.width, cell.width), fit(texture.height, cell.height)};
    }

    /// The cells from the one nearest a point, in texels, to the one nearest another. There must be some.
    [[nodiscard]] PixelRect cells_between(Vec2 from, Vec2 to) const {
        const auto index = [&](double texel, int side, int cells) {
            return static_cast<int>(
                std::clamp<double>(std::floor((texel - margin) / (side + spacing)), 0, cells - 1));
        };
        const int left = index(std::min(from.x, to.x), cell.width, count().width);
        const int top = index(std::min(from.y, to.y), cell.height, count().height);
        return {left, top, index(std::max(from.x, to.x), cell.width, count().width) - left + 1,
                index(std::max(from.y, to.y), cell.height, count().height) - top + 1};
    }

    /// The texels of some cells, with the gaps between them.
    [[nodiscard]] PixelRect texels(const PixelRect& cells) const {
        return {margin + cells.x * (cell.width + spacing), margin + cells.y * (cell.height + spacing),
                cells.width * (cell.width + spacing) - spacing,
                cells.height * (cell.height + spacing) - spacing};
    }
};

} // namespace diorama::editor

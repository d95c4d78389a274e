#pragma once

#include "support/backends.hpp"
#include "support/errors.hpp"
#include "support/folder.hpp"
#include "support/numbered.hpp"

#include <diorama/io/assets.hpp>

#include <fmt/core.h>

namespace diorama::test {

/// Has "sheet.png", a numbered() picture of 8 x 8.
class Tiled : public ::testing::Test {
public:
    Tiled() { folder.write("sheet.png", numbered({8, 8})); }

    /// 64 tiles of one pixel each.
    static constexpr std::string_view pixel_tiles =
        R"(<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="sheet.png"/></tileset>)";

    static constexpr Pixel pixel_tile(int gid) { return number_at((gid - 1) % 8, (gid - 1) / 8); }

    static std::string tmx(Size cells, Size cell, std::string_view body, std::string_view attributes = {}) {
        return fmt::format("<map width='{}' height='{}' tilewidth='{}' tileheight='{}' {}>\n{}</map>",
                           cells.width, cells.height, cell.width, cell.height, attributes, body);
    }

    static std::string csv(std::string_view cells, std::string_view attributes = {}) {
        return fmt::format("<layer {}><data encoding='csv'>{}</data></layer>", attributes, cells);
    }

    static std::string sheet(Size tile, std::string_view attributes = {}, std::string_view body = {}) {
        return fmt::format(
            "<tileset firstgid='1' tilewidth='{}' tileheight='{}' {}><image source='sheet.png'/>{}</tileset>",
            tile.width, tile.height, attributes, body);
    }

    /// A map of one row of pixel_tiles.
    static std::string row(int width, std::string_view layers, std::string_view attributes = {}) {
        return tmx({width, 1}, {1, 1}, fmt::format("{}\n{}", pixel_tiles, layers), attributes);
    }

protected:
    TileMap load(std::string_view text) {
        return assets.tile_map(folder.write(fmt::format("map{}", ++count_), text),
                               {.filter = Filter::nearest});
    }

    auto loading(const std::string& text) {
        return [this, text] { load(text); };
    }

    /// What draws the pictures.
    [[nodiscard]] virtual Painter painter() const { return Painter::cpu; }

    Image render(const Frame& frame) {
        return (renderer_ ? *renderer_ : renderer_.emplace(options_for(painter()))).render(frame);
    }

    Image picture(std::string_view text, bool y_up = false) {
        const TileMap map = load(text);
        const Rect canvas = map.canvas();
        Frame frame(resources, {.size = {static_cast<int>(canvas.width), static_cast<int>(canvas.height)}},
                    {.y_up = y_up});
        map.draw(frame, Transform{.position = {-canvas.x, y_up ? canvas.max().y : -canvas.y}});
        return render(frame);
    }

    Folder folder;
    Resources resources;
    std::string warnings;
    Assets assets{resources, [this](Severity, std::string_view line) { warnings.append(line) += '\n'; }};

private:
    int count_ = 0;
    std::optional<Renderer> renderer_;
};

class TiledOnBackends : public Tiled, public ::testing::WithParamInterface<Painter> {
protected:
    [[nodiscard]] Painter painter() const override { return GetParam(); }
};

} // namespace diorama::test

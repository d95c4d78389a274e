#pragma once

#include "render/sketch.hpp"
#include "support/folder.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/io/assets.hpp>

#include <fmt/core.h>

#include <chrono>
#include <map>
#include <string>
#include <vector>

namespace diorama::test {

using FileList = std::map<std::string, std::string>;

/// A map of one row of cells, each a texel of `tiles.png`.
inline std::string row_map(std::string_view cells, int width, std::string_view layer = "Ground") {
    return fmt::format(R"(<map orientation="orthogonal" width="{0}" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" source="../sets/tiles.tsx"/>
        <layer name="{1}" width="{0}" height="1"><data encoding="csv">{2}</data></layer></map>)",
                       width, layer, cells);
}

/// A BMFont whose "A" is the first texels of `page.png`.
inline std::string one_letter_font(int width) {
    return fmt::format(
        "info face=\"One\" size=1\ncommon lineHeight=1 base=1 pages=1\npage id=0 file=\"page.png\"\n"
        "char id=65 x=0 y=0 width={0} height=1 xoffset=0 yoffset=0 xadvance={0} page=0\n",
        width);
}

inline std::string paint_function(std::string_view rgb) {
    return fmt::format("vec4 paint() {{ return vec4({}, 1.0); }}\n", rgb);
}

/// A scene in which each kind of file, reached by each kind of reference, draws a part of game_picture().
inline FileList game_files() {
    return {
        {"level.json", R"({"diorama": 1, "view": {"size": [4, 4], "pixel_art": true},
            "textures": {"dot": {"file": "art/dot.png", "normal": "art/flat.png"}},
            "materials": {"painted": {"shader": "shaders/paint.glsl"}},
            "entities": [
              {"name": "dot", "sprite": {"texture": "dot", "pivot": 0}},
              {"name": "part", "transform": {"position": [2, 0]},
               "sprite": {"texture": "art\\things.atlas", "frame": "left", "pivot": 0}},
              {"name": "map", "transform": {"position": [0, 1]},
               "tilemap": {"file": "maps/row.tmx", "layers": {"Ground": "terrain"}}},
              {"transform": {"position": [0, 2]}, "text": {"text": "A", "font": "fonts/one.fnt"}},
              {"transform": {"position": [0, 3]}, "sprite": {"size": 1, "pivot": 0, "material": "painted"}},
              {"transform": {"position": [2, 3]}, "prefab": "parts/box.json"}]})"},
        {"parts/box.json", R"({"diorama": 1, "materials": {"own": {"blend": "opaque"}}, "entities": [
            {"sprite": {"texture": "../art/dot.png", "pivot": 0, "material": "own"}}]})"},
        {"art/dot.png", encode_png(sketch({"r"}))},
        {"art/flat.png", encode_png(Image({1, 1}, {128, 128, 255, 255}))},
        {"art/things.atlas", "things.png\nleft\nbounds: 0,0,1,1\nright\nbounds: 1,0,1,1\n"},
        {"art/things.png", encode_png(sketch({"gb"}))},
        {"maps/row.tmx", row_map("2,1,2", 3)},
        {"sets/tiles.tsx", R"(<tileset tilewidth="1" tileheight="1"><image source="tiles.png"/></tileset>)"},
        {"sets/tiles.png", encode_png(sketch({"kw"}))},
        {"fonts/one.fnt", one_letter_font(1)},
        {"fonts/page.png", encode_png(sketch({"mb"}))},
        {"shaders/paint.glsl", "#include \"lib/ink.glsl\"\n"
                               "vec4 effect(vec4 c, Image t, vec2 uv, vec2 p) { return paint(); }\n"},
        {"shaders/lib/ink.glsl", paint_function("0.0, 0.0, 1.0")}};
}

inline Image game_picture() {
    return sketch({"r.g.", "wkw.", "m...", "b.r."});
}

/// A folder in which each save is a second later than the one before, whatever the clock says.
class Studio {
public:
    std::filesystem::path save(const std::string& name, std::string_view bytes) {
        std::filesystem::path path = folder.write(name, bytes);
        std::filesystem::last_write_time(path, time_ += std::chrono::seconds(1));
        return path;
    }
    std::filesystem::path save(const std::string& name, const Image& image) {
        return save(name, encode_png(image));
    }
    void save(const FileList& files) {
        for (const auto& [name, bytes] : files) {
            save(name, bytes);
        }
    }

    [[nodiscard]] Log logger() {
        return [this](Severity /*severity*/, std::string_view line) { logged.emplace_back(line); };
    }

    Folder folder;
    std::vector<std::string> logged;

private:
    std::filesystem::file_time_type time_ = std::filesystem::file_time_type::clock::now();
};

} // namespace diorama::test

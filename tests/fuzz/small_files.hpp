#pragma once

#include <array>
#include <string_view>

namespace diorama::fuzz {

struct SmallFile {
    std::string_view extension;
    std::string_view text;
};

/// What a fuzzed scene gets for any name with one of these extensions.
inline constexpr auto small_files = std::to_array<SmallFile>({
    {".tmx", R"(<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="a.png"/></tileset>
        <layer name="Trees"><data encoding="csv">1,2</data></layer></map>)"},
    {".ldtk",
     R"({"jsonVersion": "1", "levels": [{"identifier": "Cave", "pxWid": 8, "pxHei": 8, "layerInstances": []}]})"},
    {".atlas",
     "a.png\nwalk1\nbounds:0,0,8,8\nsplit:2,2,2,2\nwalk2\nbounds:8,0,4,6\noffsets:1,1,8,8\nrotate:90\n"},
    {".fnt", "common lineHeight=9\npage file=a.png\nchar id=97 x=0 y=0 width=5 height=7 xadvance=6\n"},
    {".glsl", R"(uniform float amount; uniform vec2 points[2]; uniform Image other;
        #pragma grow amount
        vec4 effect(vec4 c, Image t, vec2 uv, vec2 p) { return Texel(other, points[1]) * amount; })"},
});

} // namespace diorama::fuzz

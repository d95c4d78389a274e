// Bends a sprite in the wind, more toward its top. dio_Custom.x is where it is in the gust.
#pragma grow reach

uniform float reach = 3.0; // In texels.
uniform float dio_Time;
uniform vec4 dio_Custom;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    float height = clamp(1.0 - uv.y, 0.0, 1.0);
    float bend = sin(dio_Time * 2.0 + dio_Custom.x) * height * height * reach;
    return Texel(tex, uv + vec2(bend / float(textureSize(tex, 0).x), 0.0)) * color;
}

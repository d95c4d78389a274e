// Blurs along x, then along y.
#pragma premultiplied
#pragma steps 1 1
#include "parts/blur_line.glsl"

uniform float radius = 4.0; // In pixels; nothing spreads further.

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 pixel) {
    vec2 axis = dio_Step == 0 ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    return blur_line(tex, uv, axis / vec2(textureSize(tex, 0)), radius, 0.0);
}

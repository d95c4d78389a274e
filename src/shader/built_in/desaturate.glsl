// Turns the picture grey.
#pragma premultiplied
#include "parts/color.glsl"

uniform float strength = 1.0;

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 pixel) {
    vec4 own = Texel(tex, uv);
    return vec4(mix(own.rgb, vec3(luma(own.rgb)), strength), own.a) * tint;
}

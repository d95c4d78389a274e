// A soft light behind a sprite.
#pragma premultiplied
#pragma grow radius 1
#include "parts/color.glsl"
#include "parts/soft_alpha.glsl"

uniform vec4 color = vec4(1.0, 0.85, 0.45, 1.0);
uniform float radius = 6.0; // In texels.
uniform float strength = 1.0;

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 pixel) {
    vec4 own = Texel(tex, uv);
    // The blurred alpha is one half at a straight edge, where the light should be full.
    float light = clamp(soft_alpha(tex, uv, max(radius, 0.0)) * (2.0 * strength), 0.0, 1.0);
    return own * tint + premultiply(color) * (light * (1.0 - own.a) * tint.a);
}

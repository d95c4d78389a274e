// A sprite's shadow, behind it. The offset is counted twice in the growth because it turns with the screen.
#pragma premultiplied
#pragma grow offset offset blur 1
#include "parts/color.glsl"
#include "parts/soft_alpha.glsl"

uniform vec4 color = vec4(0.0, 0.0, 0.0, 0.5);
uniform vec2 offset = vec2(2.0); // In texels, right and down the screen, however the sprite is flipped or turned.
uniform float blur = 0.0;        // A radius, in texels.

vec2 direction(vec2 v) {
    return v / max(length(v), 1e-12);
}

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 pixel) {
    vec2 size = vec2(textureSize(tex, 0));
    vec2 right = direction(dFdx(uv) * size);
    vec2 down = direction(dFdy(uv) * size);
    vec2 caster = uv - (right * offset.x + down * offset.y) / size;
    float shade = blur > 0.0 ? soft_alpha(tex, caster, blur) : Texel(tex, caster).a;
    vec4 own = Texel(tex, uv);
    return own * tint + premultiply(color) * (shade * (1.0 - own.a) * tint.a);
}

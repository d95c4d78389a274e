// The picture's negative.
#pragma premultiplied

uniform float strength = 1.0;

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 pixel) {
    vec4 own = Texel(tex, uv);
    return vec4(mix(own.rgb, own.a - own.rgb, strength), own.a) * tint;
}

// Turns a sprite toward one colour, and keeps its shape.
#pragma premultiplied

uniform vec4 color = vec4(1.0);
uniform float amount = 0.0; // The sprite's custom[0] is added.

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 pixel) {
    vec4 own = Texel(tex, uv) * tint;
    float share = clamp(amount + dio_Custom.x, 0.0, 1.0) * color.a;
    return vec4(mix(own.rgb, color.rgb * own.a, share), own.a);
}

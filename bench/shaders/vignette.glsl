// Darkens toward the corners.
vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec4 own = Texel(tex, uv) * color;
    return vec4(own.rgb * (1.0 - 0.7 * smoothstep(0.3, 0.75, distance(uv, vec2(0.5)))), own.a);
}

// A whirlpool in polar coordinates, with out parameters.
void to_polar(vec2 p, out float radius, out float angle) {
    radius = length(p);
    angle = atan(p.y, p.x);
}

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    float radius, angle;
    to_polar(uv - 0.5, radius, angle);
    angle += 2 * (1 - smoothstep(0, 0.5, radius));
    return Texel(tex, 0.5 + radius * vec2(cos(angle), sin(angle)));
}

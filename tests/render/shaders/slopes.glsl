// Shows derivatives, which need the pixels beside a draw's edge.
vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    float hill = sin(pixel.x * 0.2) + cos(pixel.y * 0.3);
    return vec4(0.5 + dFdx(hill), 0.5 + dFdy(hill), min(fwidth(uv.x), 0.5), Texel(tex, uv).a) * color;
}

// A vector's components chosen at run time, and the drawable's own numbers.
vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec4 own = Texel(tex, uv) * color;
    int stripe = int(pixel.x + pixel.y) / 5 % 3;
    own[stripe] = own[(stripe + 1) % 3] * 0.5 + dio_Custom[stripe] * own.a * 0.5;
    return own;
}

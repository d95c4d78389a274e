// The rarer functions, each over its own range.
vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec2 p = clamp(uv, 0, 1) * 1.8 - 0.9;
    float red = 0.5 + (asin(p.x) + tan(p.y) + sinh(p.x) - atanh(p.y)) / 6;
    float green = (acos(p.y) + cosh(p.x) + asinh(p.y) + acosh(2 + p.x)) / 7;
    float blue = 0.4 + (tanh(3 * p.x) + log2(2 + p.y) + atan(p.x * p.y) + sqrt(1 + p.y)) / 8;
    return vec4(red, green, blue, 1);
}

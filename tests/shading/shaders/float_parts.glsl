// Takes floats apart, and rounds them in every way.
vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    float x = (pixel.x - 32) / 4, whole;
    int exponent;
    float part = modf(x, whole);
    float mantissa = frexp(pixel.y, exponent);
    float rounded = trunc(x) + roundEven(x) + ceil(x) + whole + ldexp(part, 2);
    float halved = unpackHalf2x16(packHalf2x16(vec2(mantissa, 0))).x;
    float top = float(floatBitsToUint(pixel.y) >> 19 & 15u) / 30;
    return vec4(0.5 + rounded / 80, halved, top + exponent / 14.0, 1);
}

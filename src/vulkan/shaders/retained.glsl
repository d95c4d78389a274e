// Places retained things. Positions are sums of two floats, about 48 bits, so a corner rounds to the subpixel
// that the processor's doubles would give it, and meets its neighbours' whichever way those were drawn.

#include "vertex.glsl"

// Knuth's error-free sum, then the small parts.
vec2 add(vec2 a, vec2 b) {
    precise float sum = a.x + b.x;
    precise float from_b = sum - a.x;
    precise float error = (a.x - (sum - from_b)) + (b.x - from_b) + (a.y + b.y);
    precise float high = sum + error;
    precise float low = error - (high - sum);
    return vec2(high, low);
}

float upper_half(float value) {
    return uintBitsToFloat(floatBitsToUint(value) & 0xfffff000u);
}

// Dekker's product: halves of 12 bits multiply exactly, and fma() is not promised to.
vec2 multiply(vec2 a, vec2 b) {
    float a1 = upper_half(a.x);
    float b1 = upper_half(b.x);
    precise float a2 = a.x - a1;
    precise float b2 = b.x - b1;
    precise float product = a.x * b.x;
    precise float error = (a1 * b1 - product) + a1 * b2 + a2 * b1 + a2 * b2 + (a.x * b.y + a.y * b.x);
    return vec2(product, error);
}

float to_pixel(vec2 row[3], vec2 x, vec2 y) {
    vec2 subpixels = add(add(multiply(row[0], x), multiply(row[1], y)), row[2]);
    float whole = roundEven(subpixels.x);
    // What looks like a tie is settled by the low part.
    float rest = subpixels.x - whole;
    return (abs(rest) == 0.5 && rest * subpixels.y > 0 ? whole + 2 * rest : whole) / 256;
}

vec2 on_screen(vec2 x, vec2 y) {
    x = add(x, draw.base[0]);
    y = add(y, draw.base[1]);
    return vec2(to_pixel(draw.to_x, x, y), to_pixel(draw.to_y, x, y));
}

void put_color(uint color) {
    put_extra(draw.flags >> flag_bits);
    v_color = floor(unpackUnorm4x8(color) * unpackUnorm4x8(draw.tint) * 255 + 0.5) / 255;
}

#ifndef FREE_FORM
layout(binding = 3, std430) readonly buffer KeptQuads { KeptQuad kept_quads[]; };
layout(binding = 3, std430) readonly buffer KeptLooks { KeptLook kept_looks[]; };

// The same steps as plan::corners().
void put_quad(KeptQuad quad) {
    uint look = draw.looks + quad.look;
    bvec2 side = corner_side(gl_VertexIndex & 3);
    uint top = (draw.flags & flag_y_up) != 0 ? 2 : 0;
    vec2 across = kept_looks[look].across[uint(side.x)];
    vec2 down = kept_looks[look].down[top + uint(side.y)];
    vec2 x = add(quad.x, add(multiply(vec2(quad.axes.x, 0), across), multiply(vec2(quad.axes.z, 0), down)));
    vec2 y = add(quad.y, add(multiply(vec2(quad.axes.y, 0), across), multiply(vec2(quad.axes.w, 0), down)));

    mat2 to_screen = mat2(draw.to_x[0].x, draw.to_y[0].x, draw.to_x[1].x, draw.to_y[1].x) / 256;
    float width = kept_looks[look].across[1].x - kept_looks[look].across[0].x;
    float height = kept_looks[look].down[top + 1].x - kept_looks[look].down[top].x;
    put_corner(kept_looks[look].look, side, on_screen(x, y), to_screen * quad.axes.xy * width,
               to_screen * quad.axes.zw * height);
    put_color(quad.color);
}
#endif

// An ordered dither of a gradient, from a constant table.
const int bayer[16] = int[](0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float nudge = (bayer[cell.y << 2 | cell.x] + 0.37) / 16;
    return vec4(floor(vec3(pixel / 71, 0.3) * 7 + nudge) / 7, 1);
}

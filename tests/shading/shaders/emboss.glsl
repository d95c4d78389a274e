// Constant offsets and a gather.
vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec2 size = textureSize(tex, 0);
    vec3 slope = textureOffset(tex, uv, ivec2(1, 1)).rgb - textureLodOffset(tex, uv, 0, ivec2(-2, -1)).rgb;
    vec4 greens = textureGather(tex, (floor(pixel / 4) + 0.75) / size, 1);
    return vec4(0.5 + 0.5 * slope.rg, dot(greens, vec4(0.1, 0.2, 0.3, 0.4)), 1);
}

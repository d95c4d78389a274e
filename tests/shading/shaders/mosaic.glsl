// Blocks of texels, fetched by number.
uniform ivec2 block = ivec2(5, 3);

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    ivec2 size = textureSize(tex, 0);
    ivec2 texel = clamp(ivec2(uv * size) / block * block, ivec2(0), size - 1);
    return texelFetch(tex, texel, 0);
}

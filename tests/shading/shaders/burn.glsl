// Dissolves by a second texture, and discards what is gone.
uniform Image other;
uniform float level = 0.35;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    float fuel = texelFetch(other, ivec2(pixel) / 3 % textureSize(other, 0), 0).g;
    if (fuel < level) {
        discard;
    }
    vec4 own = Texel(tex, uv) * color;
    return mix(vec4(1, 0.5, 0, 1), own, smoothstep(level, level + 0.2, fuel));
}

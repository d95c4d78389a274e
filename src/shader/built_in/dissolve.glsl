// Burns a sprite away in patches, a whole texel at a time.
#pragma premultiplied
#include "parts/noise.glsl"

uniform float amount = 0.0; // 0 is whole and 1 gone. The sprite's custom[0] is added.
uniform vec4 color = vec4(1.0, 0.55, 0.15, 1.0);
uniform float edge = 0.15; // How far the colour runs ahead of the holes, as a share of `amount`.
uniform float size = 5.0;  // Of a patch, in texels.
uniform float seed = 0.0;  // The sprite's custom[1] is added.

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 pixel) {
    vec2 texels = vec2(textureSize(tex, 0));
    // What has no texture still needs a grain.
    texels = texels == vec2(1.0) ? vec2(64.0) : texels;
    vec2 place = (floor(uv * texels) + 0.5) / max(size, 0.01) + (seed + dio_Custom.y) * vec2(17.0, 29.0);
    float fuel = 0.7 * value_noise(place) + 0.3 * value_noise(place * 2.5 + 7.0);
    fuel = smoothstep(0.1, 0.9, fuel) * 0.998 + 0.001;

    float band = max(edge, 1e-4);
    float heat = (clamp(amount + dio_Custom.x, 0.0, 1.0) * (1.0 + band) - fuel) / band;
    vec4 own = Texel(tex, uv) * tint;
    vec3 ember = min(color.rgb * (0.5 + heat), 1.0) * own.a;
    own.rgb = mix(own.rgb, ember, clamp(heat * 4.0, 0.0, 1.0) * color.a);
    return own * step(heat, 1.0);
}

// A colourist's controls, applied in the order that they are declared. The defaults change nothing.
#pragma straight
#include "parts/color.glsl"

uniform float exposure = 0.0;    // In stops.
uniform float temperature = 0.0; // From -1, cool, to 1, warm.
uniform float contrast = 1.0;
uniform float saturation = 1.0;
uniform vec3 shadows = vec3(0.0);    // What black becomes.
uniform vec3 highlights = vec3(1.0); // What white becomes.
uniform float gamma = 1.0;           // Above 1 brightens the middle.
uniform Image lut; // N squares of N x N side by side: red runs right, green down and blue from square to square.
uniform float strength = 1.0;

vec3 in_square(ivec3 low, ivec3 high, vec2 t, int left) {
    return mix(mix(texelFetch(lut, ivec2(left + low.r, low.g), 0).rgb,
                   texelFetch(lut, ivec2(left + high.r, low.g), 0).rgb, t.x),
               mix(texelFetch(lut, ivec2(left + low.r, high.g), 0).rgb,
                   texelFetch(lut, ivec2(left + high.r, high.g), 0).rgb, t.x), t.y);
}

// It fetches, so that the table's own filter does not matter.
vec3 look_up(vec3 rgb, int side) {
    vec3 place = rgb * float(side - 1);
    ivec3 low = ivec3(place);
    ivec3 high = min(low + 1, side - 1);
    vec3 t = place - vec3(low);
    return mix(in_square(low, high, t.rg, low.b * side), in_square(low, high, t.rg, high.b * side), t.b);
}

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 pixel) {
    vec4 own = Texel(tex, uv);
    // Values are encoded, at about the power 1 / 2.2 of the light.
    vec3 rgb = own.rgb * (exp2(exposure / 2.2) * (1.0 + temperature * vec3(0.2, 0.0, -0.2)));
    rgb = (rgb - 0.5) * contrast + 0.5;
    rgb = clamp(mix(vec3(luma(rgb)), rgb, saturation), 0.0, 1.0);
    rgb = clamp(mix(shadows, highlights, rgb), 0.0, 1.0);
    if (gamma != 1.0) {
        rgb = pow(max(rgb, 1e-20), vec3(1.0 / max(gamma, 0.01)));
    }
    int side = textureSize(lut, 0).y;
    if (side > 1) {
        rgb = look_up(rgb, side);
    }
    return vec4(mix(own.rgb, rgb, strength), own.a) * tint;
}

// Lets bright things spill light. What is bright is kept, shrunk, blurred each way and added to the picture.
#pragma premultiplied
#pragma steps 0.5 0.25 0.25 0.25 1
#include "parts/blur_line.glsl"

uniform float threshold = 0.6; // The brightest channel at which a pixel starts to spill.
uniform float strength = 1.0;
uniform float radius = 24.0; // In pixels.

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 pixel) {
    if (dio_Step == 2 || dio_Step == 3) {
        vec2 axis = dio_Step == 2 ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
        return blur_line(tex, uv, axis / vec2(textureSize(tex, 0)), radius * 0.25, 1.0);
    }
    vec4 source = Texel(tex, uv);
    if (dio_Step == 0) {
        float brightest = max(source.r, max(source.g, source.b));
        vec3 spill = source.rgb * clamp((brightest - threshold) / max(1.0 - threshold, 1e-3), 0.0, 1.0);
        return vec4(spill, max(spill.r, max(spill.g, spill.b)));
    }
    if (dio_Step == 1) {
        return source;
    }
    // Screening brightens as adding does, and does not clip what was bright already.
    vec4 own = Texel(dio_Input, uv);
    return own + clamp(source * strength, 0.0, 1.0) * (1.0 - own);
}

#version 450
#extension GL_GOOGLE_include_directive : require

#include "data.glsl"
#include "lights.glsl"
#define VARYING out
#include "splat_varyings.glsl"

layout(binding = 2, std430) readonly buffer Splats { Splat splats[]; };

void main() {
    Splat splat = splats[draw.first + gl_VertexIndex / 4];
    gl_Position = vec4(mix(splat.box.xy, splat.box.zw, corner_side(gl_VertexIndex & 3)) * draw.to_clip, 0, 1);
    if (!lit_by_tiles) {
        uint light = lighting.lights_at + splat.entry.x;
        v_entry = splat.entry;
        v_light_place = lights[light].place;
        v_light_tone = lights[light].tone;
        v_light_shape = lights[light].shape;
    }
}

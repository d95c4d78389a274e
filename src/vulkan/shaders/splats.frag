#version 450
#extension GL_GOOGLE_include_directive : require

// Makes a light map: all of a pixel's light at once, or one light to be added to the rest.

#include "sampling.glsl"
#include "lighting.glsl"
#define VARYING in
#include "splat_varyings.glsl"

void main() {
    const vec3 flat_normal = vec3(0, 0, 1);
    per_x = per_y = vec2(0);
    if (lit_by_tiles) {
        result = vec4(gathered_light(flat_normal), 1);
    } else {
        TileLight entry = TileLight(v_entry.x, v_entry.y, v_entry.z, v_entry.w);
        result = vec4(light_from(entry, v_light_place, v_light_tone, v_light_shape, on_ground(), flat_normal), 0);
    }
}

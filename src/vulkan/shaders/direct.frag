#version 450
#extension GL_GOOGLE_include_directive : require

// For quads that the vertex stage has made safe to sample as they are.

// A flat input would stop Mesa's software device from filling a quad as one rectangle.
#define PER_QUAD noperspective
#define VARYING in
#include "fetch.glsl"
#include "varyings.glsl"
#ifdef LIT
#include "lights.glsl"
#include "flat_light.glsl"
#endif

vec4 fetch(sampler how) {
    if (!from_lone) {
        return texture(sampler2DArray(pages, how), vec3(v_uv, v_place.z));
    }
    if (!from_pages) {
        return texture(sampler2D(lone, how), v_uv);
    }
    // Within a branch, the level must be explicit.
    return v_place.z < -0.5 ? textureLod(sampler2D(lone, how), v_uv, 0)
                            : textureLod(sampler2DArray(pages, how), vec3(v_uv, v_place.z), 0);
}

void main() {
    result = vec4(1);
    if (from_pages || from_lone) {
        result = uses_linear ? fetch(linear_sampler) : fetch(nearest_sampler);
    }
    if (tinted) {
        result *= v_color;
    }
#ifdef LIT
    result = under_light(result, flat_light(), vec3(0));
#endif
}

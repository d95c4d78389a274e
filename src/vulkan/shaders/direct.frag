#version 450
#extension GL_GOOGLE_include_directive : require

// For quads that the vertex stage has made safe to sample as they are.

// A flat input would stop Mesa's software device from filling a quad as one rectangle.
#define PER_QUAD noperspective
#include "fetch.glsl"

void main() {
    result = vec4(1);
    if (from_pages || from_lone) {
        result = uses_linear ? fetch(linear_sampler, v_uv, v_uv) : fetch(nearest_sampler, v_uv, v_uv);
    }
    if (tinted) {
        result *= v_color;
    }
}

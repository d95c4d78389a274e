// What all fragment shaders share.

#include "data.glsl"
#define VARYING in
#include "varyings.glsl"

layout(binding = 0) uniform texture2DArray pages;
layout(binding = 1) uniform texture2D lone;
layout(binding = 5) uniform sampler nearest_sampler;
layout(binding = 6) uniform sampler linear_sampler;

layout(location = 0) out vec4 result;

// Reads whichever image the draw's texture is in.
vec4 fetch(sampler how, vec2 on_page, vec2 on_lone) {
    if (!from_lone) {
        return texture(sampler2DArray(pages, how), vec3(on_page, v_place.z));
    }
    if (!from_pages) {
        return texture(sampler2D(lone, how), on_lone);
    }
    // Within a branch, the level must be explicit.
    return v_place.z < -0.5 ? textureLod(sampler2D(lone, how), on_lone, 0)
                            : textureLod(sampler2DArray(pages, how), vec3(on_page, v_place.z), 0);
}

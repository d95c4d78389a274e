// Lights a pixel of a draw, which may have a normal map and an emission map.

#include "lighting.glsl"
#include "flat_light.glsl"

layout(binding = 7) uniform texture2D lone_normals;
layout(binding = 8) uniform texture2D lone_emission;

// A map is read as the draw's texture would be without a user's program. `place` is one of the v_*_map.
vec4 read_map(texture2D image, uint more, vec4 place, vec2 uv) {
    Frame frame = own_frame();
    frame.corner += place.xy;
    frame.page = place.z;
    // A render target's image is not the size of its maps, which may even be on the pages.
    frame.lone_texel = 1.0 / textureSize(sampler2D(image, nearest_sampler), 0);
    uint how = traits & ~(trait_borders | trait_cuts) | trait_from_pages | more;
    return place.w != 0 ? filtered(image, how, frame, uv) : vec4(0);
}

vec2 unit(vec2 direction) {
    float longer = max(abs(direction.x), abs(direction.y));
    return longer > 1e-30 ? normalize(direction / longer) : vec2(0);
}

// Where red and green point: the ways that u grows and v falls. It needs derivatives, so no pixel may have
// left its square yet.
mat2 map_axes() {
    mat2 to_ground = mat2(1);
    if (tilted) {
        vec2 point = on_ground();
        mat2 steps = mat2(dFdx(point), dFdy(point));
        to_ground = (uint(v_place.w) & mode_faces_camera) != 0 ? to_ground : steps;
    }
    float hand = cross_2d(per_x, per_y) < 0 ? -1 : 1;
    return mat2(unit(to_ground * vec2(per_y.y, -per_x.y)), unit(to_ground * vec2(per_y.x, -per_x.x))) * hand;
}

vec3 normal_at(vec2 uv) {
    if (!normal_mapped) {
        return vec3(0, 0, 1);
    }
    mat2 axes = map_axes();
    // A low light magnifies the last bit, so this rounds as the reference does.
    vec4 texel = read_map(lone_normals, trait_cuts, v_normal_map, uv);
    vec3 normal = (texel.rgb / max(texel.a, 1e-6) * 255 - 128) / 127;
    return texel.a > 0 ? vec3(axes * normal.xy, normal.z) : vec3(0, 0, 1);
}

vec3 emission_at(vec2 uv) {
    return emissive ? read_map(lone_emission, 0, v_emission_map, uv).rgb : vec3(0);
}

vec4 lit_color(vec4 color, vec3 normal, vec3 emission) {
    vec3 light = flat_light();
    if (lit_by_tiles && color.a > 0 && !(lit_by_map && normal == vec3(0, 0, 1))) {
        light = gathered_light(normal);
    }
    // A bright light magnifies the last bit too.
    return under_light(floor(color * 255 + 0.5) / 255, light, emission);
}

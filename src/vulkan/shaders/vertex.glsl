// What all vertex shaders share.

#include "data.glsl"
#define VARYING out
#include "varyings.glsl"

layout(binding = 2, std430) readonly buffer Textures { Texture textures[]; };
layout(binding = 2, std430) readonly buffer Looks { Look looks[]; };

void put_look(Look look) {
    Texture source = textures[look.texture_index];
    v_limits = look.limits;
    v_place = vec3(source.corner + look.offset, source.page);
    v_repeat = vec4(look.size, look.period);
    v_modes = source.modes & look.modes_kept;
}

void put_position(vec2 pixel, float w) {
    gl_Position = vec4(pixel * draw.to_clip * w, 0, w);
}

// Corners run clockwise from the picture's top-left.
bvec2 corner_side(uint corner) {
    return bvec2(corner == 1 || corner == 2, corner >= 2);
}

// `across` and `down` are the quad's top and left edges on the screen.
void put_quad_uv(Look look, bvec2 side, vec2 across, vec2 down) {
    float area = across.x * down.y - across.y * down.x;
    vec2 span = area == 0 ? vec2(0) : (look.uv.zw - look.uv.xy) / area;
    v_uv = mix(look.uv.xy, look.uv.zw, side) + boundary_bias(max(abs(look.uv.xy), abs(look.uv.zw)),
                                                             span * vec2(down.y, -across.y),
                                                             span * vec2(-down.x, across.x));
}

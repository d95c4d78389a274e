// What all vertex shaders share.

#include "data.glsl"
#define VARYING out
#include "varyings.glsl"

layout(binding = 2, std430) readonly buffer Textures { Texture textures[]; };
layout(binding = 2, std430) readonly buffer Looks { Look looks[]; };
layout(binding = 2, std430) readonly buffer Extras { Extra extras[]; };

// Where there are Extras a record names one, which names its look. Returns the look's index.
uint put_extra(uint index) {
#ifdef RICH
    if (shaded || paints_mark) {
        v_custom = extras[index].custom;
        v_mark = extras[index].mark;
        return extras[index].look;
    }
#endif
    return index;
}

vec4 map_place(Texture source, uint map) {
    return vec4(textures[map].corner - source.corner, textures[map].page, map != 0);
}

void put_look(Look look) {
    Texture source = textures[look.texture_index];
    v_place = vec4(source.corner + look.offset, source.page, 0);
    if (clamps) {
        v_place.w = (source.modes | border_modes) & look.modes_kept;
        v_limits = look.limits;
    }
    if (wraps || repeats) {
        v_repeat = vec4(look.size, look.period);
    }
#ifdef RICH
    v_whole = vec4(look.before, look.whole);
    if (normal_mapped) {
        v_normal_map = map_place(source, source.normal);
    }
    if (emissive) {
        v_emission_map = map_place(source, source.emission);
    }
#endif
}

void put_position(vec2 pixel, float w) {
    gl_Position = vec4(pixel * draw.to_clip * w, 0, w);
}

// `across` and `down` are the quad's top and left edges on the screen.
void put_corner(Look look, bvec2 side, vec2 pixel, vec2 across, vec2 down) {
    put_look(look);
    vec2 uv = mix(look.uv.xy, look.uv.zw, side);
    vec2 span = look.uv.zw - look.uv.xy;
    if (clamps) {
        float area = across.x * down.y - across.y * down.x;
        span = area == 0 ? vec2(0) : span / area;
        v_uv = uv + boundary_bias(max(abs(look.uv.xy), abs(look.uv.zw)), span * vec2(down.y, -across.y),
                                  span * vec2(-down.x, across.x));
    } else if (from_pages || from_lone) {
        float filter_reach = uses_linear ? 0.5 : 0;
        vec2 trimmed = clamp(uv, look.ink.xy - filter_reach, look.ink.zw + filter_reach);
        vec2 move = mat2(across, down) * ((trimmed - uv) / span);
        // Texels that are blocks of pixels cover the same ones when moved to whole pixels, and then no
        // pixel's centre is near a boundary.
        pixel = uses_linear ? pixel + move : ceil(pixel - 0.5) + round(move);
        v_uv = (trimmed + v_place.xy) * (v_place.z < 0 ? draw.lone_texel : draw.page_texel);
    }
    put_position(pixel, 1);
}

// Colours a pixel.

#include "sampling.glsl"
#define VARYING in
#include "varyings.glsl"

Frame own_frame() {
    Frame frame = Frame(v_place.xy, v_place.z, uint(v_place.w), v_limits, v_repeat.xy, draw.lone_texel,
                        vec2(0), vec2(1));
#ifdef RICH
    frame.before = v_whole.xy;
    frame.whole = v_whole.zw;
#endif
    return frame;
}

#ifdef RICH
#include "program.glsl"
#include "surface.glsl"
#endif

vec4 color_at(vec2 uv) {
#ifdef RICH
    if (shaded) {
        return shade(uv);
    }
#endif
    vec4 color = from_pages || from_lone ? filtered(lone, traits, own_frame(), uv) : vec4(1);
    return tinted ? color * v_color : color;
}

void main() {
    vec2 uv = v_uv;
    per_x = dFdx(uv);
    per_y = dFdy(uv);
#ifdef FREE_FORM
    if (uses_nearest || repeats) {
        uv += boundary_bias(abs(uv), per_x, per_y);
    }
#endif
    bool in_gap = false;
    if (repeats) {
        bvec2 repeated = greaterThan(v_repeat.zw, vec2(0));
        uv -= v_repeat.zw * floor(uv / mix(vec2(1), v_repeat.zw, repeated));
        in_gap = any(greaterThan(min(uv, v_repeat.zw), v_repeat.xy));
    }

#ifdef RICH
    vec3 normal = normal_at(uv);
#endif
    // A gap is dropped afterward, so that its neighbours keep their derivatives.
    result = color_at(uv);
    if (in_gap) {
        discard;
    }
#ifdef RICH
    if (lit) {
        result = lit_color(result, normal, emission_at(uv));
    }
#endif
    if (cuts) {
        result = floor(result * 255 + 0.5);
        if (result.a < draw.cutoff) {
            discard;
        }
        result = vec4(result.a > 0 ? result.rgb / result.a : vec3(0), 1);
    }
#ifdef RICH
    if (paints_mark) {
        result = unpackUnorm4x8(v_mark);
    } else if (paints_normal) {
        result = vec4(floor(normal * vec3(127.5, -127.5, 127.5) + 128) / 255, 1);
    } else if (paints_emission) {
        result = vec4(emission_at(uv), 1);
    }
#endif

#if defined(RICH) && defined(FREE_FORM) && !defined(DEPTH)
    // Never so. The linker drops inputs that no code names, and the two stages would then differ.
    if (traits == none) {
        result = vec4(v_nearness, v_depth_bias);
    }
#endif
#ifdef DEPTH
    precise float nearness = v_nearness.x * gl_FragCoord.x + (v_nearness.y * gl_FragCoord.y + v_nearness.z);
    // Depth must lie from 0 to 1, and scaling by a power of two keeps every bit.
    gl_FragDepth = uintBitsToFloat(floatBitsToUint(clamp(nearness * exp2(-40), 1e-37, 0.5)) + v_depth_bias);
#endif
}

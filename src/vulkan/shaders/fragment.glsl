// Colours a pixel. The traits are constants, so a pipeline keeps only the branches that its draws need.

#include "fetch.glsl"

// Reads at a texel's index in the frame, or between two.
vec4 read(sampler how, vec2 index) {
    vec2 at = clamp(index, v_limits.xy, v_limits.zw) + (v_place.xy + 0.5);
    return fetch(how, at * draw.page_texel, at * draw.lone_texel);
}

vec2 wrapped(vec2 index) {
    if (!wraps) {
        return index;
    }
    uvec2 wrap = uvec2(v_place.w) >> uvec2(4, 6) & 3;
    vec2 size = v_repeat.xy;
    vec2 cycle = size * vec2(wrap); // Nothing for clamp, once for repeat and twice for mirror.
    vec2 within = index - cycle * floor((index + 0.5) / max(cycle, 1));
    return mix(within, min(within, cycle - 1 - within), equal(wrap, uvec2(wrap_mirror)));
}

// A cutoff and the division by alpha magnify the last bit, so each step then rounds as the reference does.
vec4 rounded(vec4 color) {
    return cuts ? floor(color * 255 + 0.5001) / 255 : color;
}

vec4 filtered(vec2 uv, vec2 per_x, vec2 per_y) {
    const bool own_taps = wraps || cuts;
    if (!uses_linear && !uses_area) {
        return read(nearest_sampler, wrapped(floor(uv)));
    }
    if (!uses_nearest && !uses_area && !own_taps) {
        return read(linear_sampler, uv - 0.5);
    }
    // Rounding its corners can shrink a quad a little, which does not count.
    bool shrunk = max(dot(per_x, per_x), dot(per_y, per_y)) > 1.01;
    uint sampling = uint(v_place.w) >> (shrunk ? 0 : 2) & 3;
    vec2 index = floor(uv - 0.5);
    vec2 share = uv - 0.5 - index;
    if (uses_nearest && sampling == sampling_nearest) {
        index = floor(uv);
        share = vec2(0);
    }
    if (uses_area && sampling == sampling_area) {
        share = clamp((share - 0.5) / max(abs(per_x) + abs(per_y), 1e-6) + 0.5, 0, 1);
    }
    if (!own_taps) {
        return read(linear_sampler, index + share);
    }
    if (cuts) {
        // Half way from clear to opaque is just on the usual cutoff, so a half must be exact.
        share = round(share * 1024) / 1024;
    }
    vec4 taps = vec4(wrapped(index), wrapped(index + 1));
    vec4 upper = mix(read(nearest_sampler, taps.xy), read(nearest_sampler, taps.zy), share.x);
    vec4 lower = mix(read(nearest_sampler, taps.xw), read(nearest_sampler, taps.zw), share.x);
    return rounded(mix(rounded(upper), rounded(lower), share.y));
}

void main() {
    vec2 uv = v_uv;
    vec2 per_x = dFdx(uv);
    vec2 per_y = dFdy(uv);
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

    result = from_pages || from_lone ? filtered(uv, per_x, per_y) : vec4(1);
    if (in_gap) {
        discard;
    }
    if (tinted) {
        result *= v_color;
    }
    if (cuts) {
        result = floor(result * 255 + 0.5);
        if (result.a < draw.cutoff) {
            discard;
        }
        result = vec4(result.a > 0 ? result.rgb / result.a : vec3(0), 1);
    }

#ifdef DEPTH
    precise float nearness = v_nearness.x * gl_FragCoord.x + (v_nearness.y * gl_FragCoord.y + v_nearness.z);
    // Depth must lie from 0 to 1, and scaling by a power of two keeps every bit.
    gl_FragDepth = uintBitsToFloat(floatBitsToUint(clamp(nearness * exp2(-40), 1e-37, 0.5)) + v_depth_bias);
#endif
}

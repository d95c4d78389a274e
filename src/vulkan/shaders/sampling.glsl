// Reads a frame as the reference does. `image` is where it lies if it is not on the pages. `how` is always a
// constant, made of traits, so a pipeline keeps only the branches that its draws need.

#include "fetch.glsl"

// How the draw's own texel coordinates change from one pixel to the next.
vec2 per_x;
vec2 per_y;

bool has(uint how, uint some) {
    return (how & some) != 0;
}

// Reads at a texel's index in the frame, or between two.
vec4 read(texture2D image, uint how, sampler taps, Frame frame, vec2 index) {
    vec2 at = clamp(index, frame.limits.xy, frame.limits.zw) + (frame.corner + 0.5);
    vec4 color;
    // Within a branch a GPU needs the level. There is only one, and Mesa's software device is faster without.
    if (has(how, trait_from_lone) && (!has(how, trait_from_pages) || frame.page < -0.5)) {
        vec2 uv = at * frame.lone_texel;
        color = on_software ? texture(sampler2D(image, taps), uv) : textureLod(sampler2D(image, taps), uv, 0);
    } else {
        vec3 uv = vec3(at * draw.page_texel, frame.page);
        color = on_software ? texture(sampler2DArray(pages, taps), uv)
                            : textureLod(sampler2DArray(pages, taps), uv, 0);
    }
    if (has(how, trait_borders)) {
        // Mixing with a clear neighbour only scales the edge's texel.
        vec2 texel = index + frame.before;
        vec2 unbordered = vec2(~uvec2(frame.modes) >> uvec2(8, 9) & 1);
        vec2 inside = clamp(min(texel + 1, frame.whole - texel), unbordered, vec2(1));
        color *= inside.x * inside.y;
    }
    return color;
}

vec2 wrapped(uint how, Frame frame, vec2 index) {
    if (!has(how, trait_wraps)) {
        return index;
    }
    uvec2 wrap = uvec2(frame.modes) >> uvec2(4, 6) & 3;
    vec2 cycle = frame.size * vec2(wrap); // Nothing for clamp, once for repeat and twice for mirror.
    vec2 within = index - cycle * floor((index + 0.5) / max(cycle, 1));
    return mix(within, min(within, cycle - 1 - within), equal(wrap, uvec2(wrap_mirror)));
}

// A cutoff and the division by alpha magnify the last bit, so each step then rounds as the reference does.
vec4 rounded(uint how, vec4 color) {
    return has(how, trait_cuts) ? floor(color * 255 + 0.5001) / 255 : color;
}

vec4 read_row(texture2D image, uint how, Frame frame, vec2 columns, float row, float share) {
    vec4 left = read(image, how, nearest_sampler, frame, vec2(columns.x, row));
    vec4 right = read(image, how, nearest_sampler, frame, vec2(columns.y, row));
    return rounded(how, mix(left, right, share));
}

// `uv` is in texels.
vec4 filtered(texture2D image, uint how, Frame frame, vec2 uv) {
    if (!has(how, trait_linear | trait_area)) {
        return read(image, how, nearest_sampler, frame, wrapped(how, frame, floor(uv)));
    }
    if (!has(how, trait_nearest | trait_area | trait_wraps | trait_cuts)) {
        return read(image, how, linear_sampler, frame, uv - 0.5);
    }
    // Rounding its corners can shrink a quad a little, which does not count.
    bool shrunk = max(dot(per_x, per_x), dot(per_y, per_y)) > 1.01;
    uint sampling = frame.modes >> (shrunk ? 0 : 2) & 3;
    vec2 index = floor(uv - 0.5);
    vec2 share = uv - 0.5 - index;
    if (has(how, trait_nearest) && sampling == sampling_nearest) {
        index = floor(uv);
        share = vec2(0);
    }
    if (has(how, trait_area) && sampling == sampling_area) {
        share = clamp((share - 0.5) / max(abs(per_x) + abs(per_y), 1e-6) + 0.5, 0, 1);
    }
    if (!has(how, trait_wraps | trait_cuts)) {
        return read(image, how, linear_sampler, frame, index + share);
    }
    if (has(how, trait_cuts)) {
        // Half way from clear to opaque is just on the usual cutoff, so a half must be exact.
        share = round(share * 1024) / 1024;
    }
    vec4 taps = vec4(wrapped(how, frame, index), wrapped(how, frame, index + 1));
    return rounded(how, mix(read_row(image, how, frame, taps.xz, taps.y, share.x),
                            read_row(image, how, frame, taps.xz, taps.w, share.x), share.y));
}

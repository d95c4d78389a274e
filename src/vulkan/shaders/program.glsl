// What a user's program is joined to. linking.cpp finds these variables and functions by name: the program's
// code becomes the body of run_program(), and its image instructions become calls of the image_ functions.

layout(set = 1, binding = 1, std140) uniform Surroundings {
    vec2 region_corner;
    Frame frames[11]; // Of the program's images after the first.
};

vec4 program_color;
vec2 program_uv;
vec2 program_pixel;
vec4 program_custom;
vec4 program_result;

void run_program() {}

Frame frame_of(int index) {
    if (index == 0) {
        return own_frame();
    }
    return frames[index - 1];
}

vec4 as_read(uint how, vec4 color) {
    return has(how, trait_straight) ? vec4(color.rgb / max(color.a, 1e-20), color.a) : color;
}

vec4 image_sample(texture2D image, const int index, const uint how, const vec2 uv, const ivec2 offset) {
    Frame frame = frame_of(index);
    return as_read(how, filtered(image, how, frame, uv * frame.whole - frame.before + offset));
}

vec4 image_project(texture2D image, const int index, const uint how, const vec3 uv, const ivec2 offset) {
    return image_sample(image, index, how, uv.xy / uv.z, offset);
}

vec4 image_fetch(texture2D image, const int index, const uint how, const ivec2 texel) {
    Frame frame = frame_of(index);
    return as_read(how, read(image, how, nearest_sampler, frame, texel - frame.before));
}

vec4 image_gather(texture2D image, const int index, const uint how, const vec2 uv, const ivec2 offset,
                  const int channel) {
    Frame frame = frame_of(index);
    vec2 first = floor(uv * frame.whole - frame.before + offset - 0.5);
    vec4 gathered;
    for (int i = 0; i < 4; ++i) {
        vec2 texel = wrapped(how, frame, first + vec2(i == 1 || i == 2, i < 2));
        gathered[i] = as_read(how, read(image, how, nearest_sampler, frame, texel))[channel & 3];
    }
    return gathered;
}

ivec2 image_size(const int index) {
    return ivec2(frame_of(index).whole);
}

// `uv` is in texels. Returns a premultiplied colour.
vec4 shade(vec2 uv) {
    program_color = as_read(traits, v_color);
    program_uv = (v_whole.xy + uv) / v_whole.zw;
    program_pixel = gl_FragCoord.xy + region_corner;
    program_custom = v_custom;
    program_result = vec4(0);
    run_program();
    vec4 color = mix(vec4(0), min(program_result, 1), greaterThan(program_result, vec4(0)));
    return vec4(straight ? color.rgb * color.a : min(color.rgb, color.a), color.a);
}

// The records of shader_data.hpp, and the traits of looks.hpp. A vec2 that stands for one number is a Wide.

const uint trait_from_pages = 1;
const uint trait_from_lone = 2;
const uint trait_nearest = 4;
const uint trait_linear = 8;
const uint trait_area = 16;
const uint trait_wraps = 32;
const uint trait_cuts = 512;
const uint trait_borders = 1 << 12;
const uint trait_straight = 1 << 13;

layout(constant_id = 0) const uint traits = 0;
const bool from_pages = (traits & trait_from_pages) != 0;
const bool from_lone = (traits & trait_from_lone) != 0;
const bool uses_nearest = (traits & trait_nearest) != 0;
const bool uses_linear = (traits & trait_linear) != 0;
const bool wraps = (traits & trait_wraps) != 0;
const bool repeats = (traits & 64) != 0;
const bool tinted = (traits & 128) != 0;
const bool clamps = (traits & 256) != 0;
const bool cuts = (traits & trait_cuts) != 0;
const bool straight = (traits & trait_straight) != 0;
const bool shaded = (traits & 1 << 14) != 0;
const bool paints_mark = (traits & 1 << 15) != 0;
const bool paints_normal = (traits & 1 << 16) != 0;
const bool paints_emission = (traits & 1 << 17) != 0;
const bool lit = (traits & 1 << 18) != 0;
const bool lit_by_map = (traits & 1 << 19) != 0;
const bool lit_by_tiles = (traits & 1 << 20) != 0;
const bool normal_mapped = (traits & 1 << 21) != 0;
const bool emissive = (traits & 1 << 22) != 0;
const bool tilted = (traits & 1 << 23) != 0;
const bool whitened = (traits & 1 << 24) != 0;
const bool shaped_lights = (traits & 1 << 25) != 0;
const bool soft_lights = (traits & 1 << 26) != 0;
const bool cookie_lights = (traits & 1 << 27) != 0;
const bool masked_lights = (traits & 1 << 28) != 0;
const bool on_software = (traits & 1 << 29) != 0;

const uint sampling_nearest = 0;
const uint sampling_area = 2;
const uint wrap_repeat = 1;
const uint wrap_mirror = 2;
const uint border_modes = 0x300;
const uint mode_faces_camera = 0x400;

const uint flag_y_up = 1;
const uint flag_leftward = 2;
const uint flag_upward = 4;
const uint flag_bits = 3;

layout(push_constant) uniform Constants {
    vec2 to_x[3];
    vec2 to_y[3];
    vec2 base[2];
    vec2 cell_size[2];
    uint looks;
    uint tint;
    uint flags;
    uint cells;
    vec2 lone_texel;
    vec2 page_texel;
    uint first;
    float cutoff;
    float to_clip;
    float reach;
} draw;

struct Texture {
    vec2 corner;
    float page;
    uint modes;
    uint normal;
    uint emission;
};

struct Look {
    vec4 uv;
    vec4 limits;
    vec4 ink;
    vec2 size;
    vec2 period;
    vec2 offset;
    vec2 before;
    vec2 whole;
    uint texture_index;
    uint modes_kept;
};

struct Extra {
    vec4 custom;
    uint mark;
    uint look;
};

struct Frame {
    vec2 corner;
    float page;
    uint modes;
    vec4 limits;
    vec2 size;
    vec2 lone_texel;
    vec2 before;
    vec2 whole;
};

struct Sprite {
    vec2 corners[4];
    uint color;
    uint look;
};

struct Upright {
    ivec2 from;
    ivec2 to;
    uint color;
    uint look;
};

struct PieceCorner {
    float x, y, w, u, v;
    uint color;
};

struct Piece {
    PieceCorner corners[4];
    float origin[2];
    float nearness[3];
    uint depth_bias;
    uint modes;
    uint look;
};

struct Splat {
    vec4 box;
    uvec4 entry;
};

struct KeptQuad {
    vec2 x, y;
    vec4 axes;
    uint color;
    uint look;
};

struct KeptLook {
    Look look;
    vec2 across[2];
    vec2 down[4];
};

struct KeptVertex {
    vec2 x, y;
    vec2 uv;
    uint color;
};

// Corners run clockwise from the picture's top-left.
bvec2 corner_side(uint corner) {
    return bvec2(corner == 1 || corner == 2, corner >= 2);
}

// What to add to texel coordinates so that `nearest`, on an exact boundary, takes the texel to the right or
// below on the screen. It is a few times the error of interpolating them across the region.
vec2 boundary_bias(vec2 extent, vec2 per_x, vec2 per_y) {
    vec2 slope = mix(per_y, per_x, greaterThan(abs(per_x) * 1024, abs(per_y)));
    return sign(slope) * (extent + draw.reach * (abs(per_x) + abs(per_y))) * exp2(-22);
}

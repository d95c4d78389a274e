// The records of shader_data.hpp, and the traits of looks.hpp. A vec2 that stands for one number is a Wide.

layout(constant_id = 0) const uint traits = 0;
const bool from_pages = (traits & 1) != 0;
const bool from_lone = (traits & 2) != 0;
const bool uses_nearest = (traits & 4) != 0;
const bool uses_linear = (traits & 8) != 0;
const bool uses_area = (traits & 16) != 0;
const bool wraps = (traits & 32) != 0;
const bool repeats = (traits & 64) != 0;
const bool tinted = (traits & 128) != 0;
const bool clamps = (traits & 256) != 0;
const bool cuts = (traits & 512) != 0;

const uint sampling_nearest = 0;
const uint sampling_area = 2;
const uint wrap_repeat = 1;
const uint wrap_mirror = 2;

const uint flag_y_up = 1;
const uint flag_leftward = 2;
const uint flag_upward = 4;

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
};

struct Look {
    vec4 uv;
    vec4 limits;
    vec4 ink;
    vec2 size;
    vec2 period;
    vec2 offset;
    uint texture_index;
    uint modes_kept;
};

struct Sprite {
    vec2 corners[4];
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
    uint sampling;
    uint look;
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

// What to add to texel coordinates so that `nearest`, on an exact boundary, takes the texel to the right or
// below on the screen. It is a few times the error of interpolating them across the region.
vec2 boundary_bias(vec2 extent, vec2 per_x, vec2 per_y) {
    vec2 slope = mix(per_y, per_x, greaterThan(abs(per_x) * 1024, abs(per_y)));
    return sign(slope) * (extent + draw.reach * (abs(per_x) + abs(per_y))) * exp2(-22);
}

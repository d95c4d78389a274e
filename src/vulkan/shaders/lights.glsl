// The records of plan/lighting.hpp, which also has the formulas. They all lie in one buffer.

const uint none = 0xffffffff;
const uint light_tile_side = 64;
const float brightest = 32767.0 / 256;

struct Light {
    vec4 place; // x, y, w and height.
    vec4 tone;  // The colour and the falloff.
    vec4 shape; // radius, steepness, half_cone and cone_steepness.
    vec2 aim;
    float softness;
    uint cookie;
    vec3 cookie_u;
    int first_layer;
    vec3 cookie_v;
    int last_layer;
    ivec4 box;
};

struct ShadowEdge {
    vec4 ends;
    float height;
    uint spared;
    uint cells[2];
};

struct TileLight {
    uint light;
    uint mask;
    uint first_edge;
    uint edge_count;
};

// shader::Lighting
layout(set = 2, binding = 0, std140) uniform Lighting {
    vec3 ambient;
    int layer;
    mat3 to_ground; // Its columns are the plan's rows.
    vec2 corner;
    uint columns;
    uint tiles_at;
    uint tile_lights_at;
    uint lights_at;
    uint mask_words_at;
    uint edges_at;
    uint cookies_at;
} lighting;

layout(set = 2, binding = 1, std430) readonly buffer Tiles { uvec2 tiles[]; };
layout(set = 2, binding = 1, std430) readonly buffer TileLights { TileLight tile_lights[]; };
layout(set = 2, binding = 1, std430) readonly buffer Lights { Light lights[]; };
layout(set = 2, binding = 1, std430) readonly buffer Masks { uint mask_words[]; };
layout(set = 2, binding = 1, std430) readonly buffer Edges { ShadowEdge edges[]; };
layout(set = 2, binding = 1, std430) readonly buffer Cookies { Frame cookies[]; };

// What the vertex stage hands the fragment stage. With FREE_FORM, each corner has its own colour and w. RICH adds
// what only some batches need.

#ifndef PER_QUAD
#define PER_QUAD flat
#endif

#ifdef FREE_FORM
layout(location = 0) VARYING vec2 v_uv;
layout(location = 1) VARYING vec4 v_color;
layout(location = 5) flat VARYING vec3 v_nearness;
layout(location = 6) flat VARYING uint v_depth_bias;
#else
layout(location = 0) noperspective VARYING vec2 v_uv;
layout(location = 1) PER_QUAD VARYING vec4 v_color;
#endif
layout(location = 2) PER_QUAD VARYING vec4 v_place; // The frame's corner in its image, page and modes.
layout(location = 3) PER_QUAD VARYING vec4 v_limits;
layout(location = 4) PER_QUAD VARYING vec4 v_repeat; // Size and period.
#ifdef RICH
layout(location = 7) flat VARYING vec4 v_whole; // Look::before and Look::whole.
layout(location = 8) flat VARYING vec4 v_custom;
layout(location = 9) flat VARYING uint v_mark;
// The way from the texture's corner to its map's, the map's page, and 1 if there is one.
layout(location = 10) flat VARYING vec4 v_normal_map;
layout(location = 11) flat VARYING vec4 v_emission_map;
#endif

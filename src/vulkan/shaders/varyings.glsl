// What the vertex stage hands the fragment stage. With FREE_FORM, corners have their own colours and distances.

#ifdef FREE_FORM
layout(location = 0) VARYING vec2 v_uv;
layout(location = 1) VARYING vec4 v_color;
layout(location = 6) flat VARYING vec3 v_nearness;
layout(location = 7) flat VARYING uint v_depth_bias;
#else
layout(location = 0) noperspective VARYING vec2 v_uv;
layout(location = 1) flat VARYING vec4 v_color;
#endif
layout(location = 2) flat VARYING vec4 v_limits;
layout(location = 3) flat VARYING vec3 v_place; // The frame's corner in its image, and its page.
layout(location = 4) flat VARYING vec4 v_repeat; // Size and period.
layout(location = 5) flat VARYING uint v_modes;

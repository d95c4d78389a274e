// One light in one tile. Mesa's software device reads these far faster than it reads a buffer.
layout(location = 0) flat VARYING uvec4 v_entry;
layout(location = 1) flat VARYING vec4 v_light_place;
layout(location = 2) flat VARYING vec4 v_light_tone;
layout(location = 3) flat VARYING vec4 v_light_shape;

#version 450
#extension GL_GOOGLE_include_directive : require

#include "vertex.glsl"

layout(binding = 2, std430) readonly buffer Uprights { Upright uprights[]; };

void main() {
    Upright sprite = uprights[draw.first + gl_VertexIndex / 4];
    bvec2 side = corner_side(gl_VertexIndex & 3);
    vec2 from = vec2(sprite.from) / 256;
    vec2 to = vec2(sprite.to) / 256;
    put_corner(looks[put_extra(sprite.look)], side, mix(from, to, side), vec2(to.x - from.x, 0),
               vec2(0, to.y - from.y));
    v_color = unpackUnorm4x8(sprite.color);
}

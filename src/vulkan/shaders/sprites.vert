#version 450
#extension GL_GOOGLE_include_directive : require

#include "vertex.glsl"

layout(binding = 2, std430) readonly buffer Sprites { Sprite sprites[]; };

void main() {
    uint index = draw.first + gl_VertexIndex / 4;
    uint corner = gl_VertexIndex & 3;
    vec2 top_left = sprites[index].corners[0];
    put_corner(looks[put_extra(sprites[index].look)], corner_side(corner), sprites[index].corners[corner],
               sprites[index].corners[1] - top_left, sprites[index].corners[3] - top_left);
    v_color = unpackUnorm4x8(sprites[index].color);
}

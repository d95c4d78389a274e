#version 450
#extension GL_GOOGLE_include_directive : require

#define FREE_FORM
#include "vertex.glsl"

layout(binding = 2, std430) readonly buffer Pieces { Piece pieces[]; };

void main() {
    uint index = draw.first + gl_VertexIndex / 4;
    PieceCorner corner = pieces[index].corners[gl_VertexIndex & 3];
    put_position(vec2(corner.x, corner.y), corner.w);
    Look look = looks[put_extra(pieces[index].look)];
    vec2 origin = vec2(pieces[index].origin[0], pieces[index].origin[1]);
    look.offset += origin;
    look.before += origin;
    look.limits -= origin.xyxy;
    look.modes_kept &= ~0xfu;
    put_look(look);
    v_place.w += pieces[index].modes;
    v_uv = vec2(corner.u, corner.v);
    v_color = unpackUnorm4x8(corner.color);
    v_nearness = vec3(pieces[index].nearness[0], pieces[index].nearness[1], pieces[index].nearness[2]);
    v_depth_bias = pieces[index].depth_bias;
}

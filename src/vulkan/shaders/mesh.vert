#version 450
#extension GL_GOOGLE_include_directive : require

#define FREE_FORM
#include "retained.glsl"

layout(binding = 3, std430) readonly buffer KeptVertices { KeptVertex vertices[]; };

void main() {
    KeptVertex vertex = vertices[gl_VertexIndex];
    Look look = looks[draw.looks];
    put_position(on_screen(vertex.x, vertex.y), 1);
    put_look(look);
    put_color(vertex.color);
    v_uv = vertex.uv * look.size;
    v_nearness = vec3(0);
    v_depth_bias = 0;
}

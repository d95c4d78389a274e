#version 450
#extension GL_GOOGLE_include_directive : require

#include "retained.glsl"

layout(binding = 2, std430) readonly buffer Items { uint items[]; };

void main() {
    put_quad(kept_quads[items[draw.first + gl_VertexIndex / 4]]);
}

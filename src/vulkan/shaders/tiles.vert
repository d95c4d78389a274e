#version 450
#extension GL_GOOGLE_include_directive : require

#include "retained.glsl"

const uint block_side = 64;

layout(binding = 4, std430) readonly buffer Cells { uint cells[]; };

void main() {
    uint index = gl_VertexIndex / 4;
    uint columns = draw.cells >> 16;
    uvec2 steps = uvec2(index % columns, index / columns);
    uvec2 start = uvec2(draw.cells, draw.cells >> 8) & 0xff;
    bvec2 backward = notEqual(draw.flags & uvec2(flag_leftward, flag_upward), uvec2(0));
    uvec2 cell = mix(start + steps, start - steps, backward);
    uint tile = cells[cell.y * block_side + cell.x];

    KeptQuad quad = kept_quads[max(tile, 1) - 1];
    quad.x = add(quad.x, multiply(vec2(cell.x, 0), draw.cell_size[0]));
    quad.y = add(quad.y, multiply(vec2(cell.y, 0), draw.cell_size[1]));
    put_quad(quad);
    if (tile == 0) {
        put_position(vec2(0), 1); // No area.
    }
}

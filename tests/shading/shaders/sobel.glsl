// Edges, from a matrix that is filled and read by index.
const mat3 across = mat3(1, 2, 1, 0, 0, 0, -1, -2, -1);

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    mat3 light;
    for (int i = 0; i < 9; i++) {
        light[i / 3][i % 3] = Texel(tex, uv + (vec2(i / 3, i % 3) - 1) / textureSize(tex, 0)).g;
    }
    mat3 x = matrixCompMult(light, across), y = matrixCompMult(light, transpose(across));
    vec2 slope = vec2(dot(x * vec3(1), vec3(1)), dot(vec3(1) * y, vec3(1))) / 8;
    return vec4(0.5 + slope, length(slope), 1);
}

// A projective warp, through the inverse of a matrix.
uniform mat3 warp = mat3(0.9, 0.1, 0.2, -0.1, 1.1, 0.3, 0.1, 0, 1);

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    return textureProj(tex, inverse(warp) * vec3(uv, 1)) * min(determinant(warp), 1);
}

// Lights a surface whose slope comes from derivatives.
vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    float height = 4 * sin(pixel.x * 0.21) * cos(pixel.y * 0.17);
    vec3 normal = normalize(vec3(-dFdx(height), -dFdy(height), 1));
    normal = faceforward(normal, vec3(0, 0, -1), normal);
    return Texel(tex, uv) * vec4(vec3(max(dot(normal, vec3(-0.48, -0.6, 0.64)), 0)), 1);
}

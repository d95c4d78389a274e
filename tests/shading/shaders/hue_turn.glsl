// Turns the hue about the grey axis, with a matrix that a global initialiser builds from a uniform.
extern number degrees_turned = 100;

mat3 about_grey(float angle) {
    const vec3 axis = vec3(0.57735027);
    mat3 crossing = mat3(cross(axis, vec3(1, 0, 0)), cross(axis, vec3(0, 1, 0)), cross(axis, vec3(0, 0, 1)));
    return mat3(cos(angle)) + sin(angle) * crossing + (1 - cos(angle)) * outerProduct(axis, axis);
}

mat3 turn = about_grey(radians(degrees_turned));

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec4 sample = Texel(tex, uv);
    return vec4(turn * sample.rgb, sample.a);
}

// Marches to a torus. Pixels leave the loop at different times.
float scene(vec3 p) {
    p.yz = mat2(0.6, 0.8, -0.8, 0.6) * p.yz;
    return length(vec2(length(p.xz) - 0.7, p.y)) - 0.3;
}

vec3 normal_at(vec3 p) {
    const vec2 e = vec2(0.01, 0);
    return normalize(vec3(scene(p + e.xyy), scene(p + e.yxy), scene(p + e.yyx)) - scene(p));
}

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec3 p = vec3(0, 0, -3);
    vec3 ray = normalize(vec3(uv - 0.5, 1.2));
    for (int i = 0; i < 48; ++i) {
        float d = scene(p);
        if (d < 0.002) {
            vec3 n = normal_at(p);
            float shine = pow(max(dot(reflect(ray, n), vec3(0.6, -0.8, 0)), 0.001), 6);
            return vec4((0.5 + 0.4 * n) + shine, 1);
        }
        if (d > 5) {
            break;
        }
        p += ray * d;
    }
    return Texel(tex, uv);
}
